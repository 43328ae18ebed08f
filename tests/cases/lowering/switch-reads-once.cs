using static Steps;

class Shape(int sides, string name)
{
    public int Sides { get { Console.WriteLine("get Sides"); return sides; } }
    public string Name { get { Console.WriteLine("get Name"); return name; } }
    public Shape Inner { get { Console.WriteLine("get Inner"); return new Shape(sides - 1, "inner"); } }
    public void Deconstruct(out int a, out string b) { Console.WriteLine("Deconstruct"); (a, b) = (sides, name); }
    public override string ToString() => name;
}

class Row(params int[] items)
{
    public int Count { get { Console.WriteLine("get Count"); return items.Length; } }
    public int this[int index] { get { Console.WriteLine($"get [{index}]"); return items[index]; } }
}

class Program
{
    static string Plain(Shape shape) => shape switch
    {
        { Sides: 3 } => "triangle",
        { Sides: 4, Name: "square" } => "square",
        { Sides: 4, Inner.Sides: 9 } => "odd",
        { Inner.Sides: 3, Name: var name } => name,
        _ => "other",
    };

    static async Task<string> Expression(object value) => value switch
    {
        Shape(3, _) => await Later("triangle"),
        Shape(4, "square") => "square",
        Shape(4, var name) => await Later(name),
        _ => "other",
    };

    static async Task Statement(Shape shape)
    {
        switch (shape)
        {
            case { Sides: 3 }:
                await Later("three");
                break;
            case { Sides: 4, Name: not null } when await Later(false):
                Console.WriteLine("long");
                break;
            case { Sides: > 3 and < 6, Name.Length: 4 }:
                await Later("short");
                break;
        }
    }

    static async Task<int> Items(Row row) => row switch
    {
        [] => 0,
        [1, 2] => await Later(1),
        [1, var second] => await Later(second),
        _ => -1,
    };

    static async Task Main()
    {
        Console.WriteLine(Plain(new Shape(4, "kite")));
        Console.WriteLine(await Expression(new Shape(4, "kite")));
        await Statement(new Shape(4, "kite"));
        Console.WriteLine(await Items(new Row(1, 5)));
        Console.WriteLine(new Shape(4, "kite") is { Sides: 3 } or { Sides: 4 });
    }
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
