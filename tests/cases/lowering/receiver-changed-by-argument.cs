using static Steps;

int n = 1;
Console.WriteLine(n.CompareTo(n = await Later(5)));
Console.WriteLine(n.ToString($"D{n = await Later(2)}"));
Console.WriteLine(n.CompareTo(++n));
long[] cells = [1];
Console.WriteLine(cells[0].CompareTo(cells[0] = await Later(7L)));
var meter = new Meter();
Console.WriteLine(meter.Count.CompareTo(meter.Bump()) + " " + meter.Copy.CompareTo(meter.Bump()));
var time = TimeSpan.FromSeconds(1);
Console.WriteLine(time.Add(time = await Later(TimeSpan.FromSeconds(4))));
int? maybe = null;
Console.WriteLine(maybe.GetValueOrDefault((maybe = 3).Value + 1));
var day = DayOfWeek.Monday;
Console.WriteLine(day.HasFlag(day = DayOfWeek.Tuesday));
Console.WriteLine(Compare(1, 2) + " " + Compare("a", "b"));
static int Compare<T>(T a, T b) where T : IComparable<T> => a.CompareTo(a = b);

class Meter { public int Count; public int Copy => Count; public int Bump() => ++Count; }

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
