using static Steps;

Console.WriteLine(new Maybe(0) && await Later(new Maybe(1)));
Console.WriteLine(new Maybe(-1) && await Later(new Maybe(1)));
Console.WriteLine(new Maybe(0) || await Later(new Maybe(1)));
Console.WriteLine(await Later(new Maybe(1)) || new Maybe(0));
Console.WriteLine(await Later(new Maybe(1)) && new Maybe(0));
if (new Maybe(1) && await Later(new Maybe(1))) Console.WriteLine("both");

record struct Maybe(int Level)
{
    public static bool operator true(Maybe m) { Console.WriteLine("true?"); return m.Level > 0; }
    public static bool operator false(Maybe m) { Console.WriteLine("false?"); return m.Level < 0; }
    public static Maybe operator &(Maybe a, Maybe b) => new(Math.Min(a.Level, b.Level));
    public static Maybe operator |(Maybe a, Maybe b) => new(Math.Max(a.Level, b.Level));
}

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
