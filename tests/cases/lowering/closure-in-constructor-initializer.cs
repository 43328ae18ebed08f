// A lambda passed to `base` shares the constructor's parameter with the constructor's body.
class Base { public Func<Task<int>> Passed; public Base(Func<Task<int>> passed) { Passed = passed; } }
class Derived : Base { public Derived(int n) : base(async () => { await Task.Yield(); return n; }) { n *= 2; } }
class Program { static async Task Main() => Console.WriteLine(await new Derived(4).Passed()); }
