using static Steps;

var basket = new Basket("old", 1) { Memo = "before" };
var copy = basket with { Owner = Note("new"), Count = await Change(basket) };
Console.WriteLine(copy);
var size = new Size(1, 2);
var wider = size with { Width = await Later(size.Height = 7) };
Console.WriteLine(wider);
var anonymous = new { A = 1, B = "b" };
Console.WriteLine(anonymous with { A = Note(2), B = await Later("c") });
var plain = new Plain(1, "x");
Console.WriteLine(plain with { A = Note(5), B = await Later("y") });
Console.WriteLine(new Plain(await Later(1), "x") { B = await Later("z") });

static async Task<int> Change(Basket basket)
{
    await Task.Yield();
    basket.Memo = "after";
    return 2;
}

record Basket(string Owner, int Count)
{
    protected Basket(Basket other) { Console.WriteLine("cloned"); (Owner, Count, Memo) = (other.Owner, other.Count, other.Memo); }
    public string Memo { get; set; }
}

record struct Size(int Width, int Height);
record Plain(int A, string B);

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
