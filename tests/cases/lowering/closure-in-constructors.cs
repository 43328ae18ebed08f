// Async lambdas in constructors, initializers and accessors capture parameters like any others.
class Base { public Func<Task<int>> Passed; public Base(Func<Task<int>> passed) { Passed = passed; } }

class Primary(int seed)
{
    public Func<Task<int>> Initialized = async () => { await Task.Yield(); return seed++; };
}

class Derived : Base
{
    public Func<Task<int>> Own;
    public Derived(int n) : base(async () => { await Task.Yield(); return 1; }) { Own = async () => { await Task.Yield(); return n++ + await Passed(); }; }
    public int this[int index] { set => Own = async () => { await Task.Yield(); return index + value; }; }
    public IEnumerable<Func<Task<int>>> Steps { get { for (int i = 0; i < 2; i++) { int copy = i; yield return async () => await Own() + copy; } } }
}

class Program
{
    static async Task Main()
    {
        var primary = new Primary(5);
        var derived = new Derived(10);
        Console.WriteLine($"{await primary.Initialized()} {await primary.Initialized()} {await derived.Own()}");
        derived[2] = 3;
        foreach (var step in derived.Steps) Console.WriteLine(await step());
    }
}
