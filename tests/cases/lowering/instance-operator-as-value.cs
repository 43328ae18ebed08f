using static Steps;

var total = new Total();
Total alias = total += await Later(2);
Console.WriteLine($"{total.Sum} {ReferenceEquals(alias, total)} {(++total).Sum} {(total += 1).Sum}");
var first = total;
var result = total += (total = new Total()).Sum + await Later(10);
Console.WriteLine($"{first.Sum} {total.Sum} {ReferenceEquals(result, first)}");
var cells = new Cell[1];
cells[0] += await Later(4);
var copy = cells[await Later(0)] += 1;
++cells[await Later(0)];
var cell = new Cell();
var old = cell += await Later(1);
cell += 5;
cell++;
Console.WriteLine($"{cells[0].N} {copy.N} {old.N} {cell.N}");
var holder = new Holder();
holder.Total += await Later(1);
holder.Total++;
Console.WriteLine(holder.Total.Sum);

class Total
{
    public int Sum;
    public void operator +=(int n) => Sum += n;
    public void operator ++() => Sum++;
    public static Total operator +(Total total, int n) => new() { Sum = total.Sum + 100 * n };
    public static Total operator ++(Total total) => total + 10;
}
struct Cell { public int N; public void operator +=(int n) => N += n; public void operator ++() => N++; }
class Holder { public Total Total { get; set; } = new(); }

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
