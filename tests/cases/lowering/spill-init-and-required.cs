using static Steps;

var order = new Order(Note("id")) { Name = Note("first"), Size = await Later(2), Tags = { Note("a"), await Later("b") }, Plain = Note(4) };
Console.WriteLine($"{order.Name} {order.Size} {order.Tags.Count} {order.Plain}");
var point = new Point { X = Note(1), Y = await Later(2) };
Console.WriteLine(point);
var box = new Box<string> { Count = Note(3), Value = await Later("boxed") };
Console.WriteLine($"{box.Count} {box.Value}");
try { _ = new Order(null) { Name = await Later("never"), Size = 0 }; }
catch (ArgumentNullException) { Console.WriteLine("the constructor threw first"); }

class Order
{
    public Order(string id) { ArgumentNullException.ThrowIfNull(id); Console.WriteLine("constructed"); }
    public required string Name { get; init { Console.WriteLine("set Name"); field = value; } }
    public required int Size;
    public List<string> Tags { get; } = [];
    public int Plain { get; set { Console.WriteLine("set Plain"); field = value; } }
}

record struct Point
{
    public int X { get; init { Console.WriteLine("set X"); field = value; } }
    public int Y { get; init; }
}

class Box<T>
{
    public int Count { get; init { Console.WriteLine("set Count"); field = value; } }
    public required T Value { get; init; }
}

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }

    public static T Note<T>(T value)
    {
        Console.WriteLine($"evaluated {value}");
        return value;
    }
}
