using static Steps;

interface INamed { string Name { get; init; } }
abstract class Entity { public required int Id { get; init; } public virtual string Kind { get; init; } }
class Address { public string City { get; init; } public List<string> Lines { get; } = []; }
class Customer : Entity, INamed
{
    readonly Dictionary<string, int> scores = [];
    public Customer(string tag = "none", params int[] rest) => Console.WriteLine($"{tag} {rest.Length}");
    public string Name { get; init; }
    public override string Kind { get => "customer"; init => Console.WriteLine($"kind {value}"); }
    public Address Home { get; init; }
    public int this[string key] { get => scores[key]; init => scores[key] = value; }
}
struct Slot { public required int N; public required string S { get; init; } }
record Base(int A); record Derived(int A, string B) : Base(A) { }
class Program
{
    private record Secret<T>(T Value) where T : struct;
    static async Task<T> Make<T>() where T : INamed, new() => new T { Name = await Later("generic") };
    class Plain : INamed { public string Name { get; init; } }
    static async Task Main()
    {
        Customer c = new("tag", 1, 2) { Id = await Later(1), Kind = "k", Name = "n", ["s"] = await Later(5), Home = new() { City = await Later("c"), Lines = { "l" } } };
        var d = new Customer { Id = await Later(2) };
        Console.WriteLine($"{c.Id} {c["s"]} {c.Home.City} {c.Home.Lines.Count} {d.Id}");
        var slot = new Slot { N = await Later(1), S = "s" };
        Console.WriteLine((slot with { S = await Later("t") }).S + slot.S);
        Base b = new Derived(1, "b");
        Console.WriteLine(b with { A = await Later(2) });
        Console.WriteLine(new Secret<int>(1) with { Value = await Later(3) });
        Console.WriteLine((await Make<Plain>()).Name);
        var list = new List<Address> { new() { City = "x" }, new() { City = await Later("y") } };
        Console.WriteLine(list[1].City);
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
