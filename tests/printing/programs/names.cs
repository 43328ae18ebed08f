// Names and types that mean something else, or nothing, once code has moved into a nested type.
using System.Diagnostics;
using Timer = System.Threading.Timer;

namespace App;

enum Level : byte { Low, High }
interface IShape { static abstract string Name { get; } int Sides => 0; }
struct Square : IShape { public static string Name => "square"; }
abstract class Animal
{
    protected static int Count;
    protected string sound = "...";
    public abstract Task<T> Make<T>(T seed) where T : class, IComparable<T>;
    public class Tag { public override string ToString() => "tag"; }
}
class Dog : Animal
{
    Level Level { get; set; }
    Exception Exception => new FormatException("mine");
    event EventHandler Barked;
    static new bool Equals(object a, object b) => true;

    public override async Task<T> Make<T>(T seed)
    {
        await Task.Yield();
        Count++;
        Level = Level.High;
        Barked += (_, _) => Console.WriteLine("barked");
        Barked?.Invoke(this, EventArgs.Empty);
        Console.WriteLine($"{sound} {Level} {Exception.Message} {new Tag()} {Equals(1, 2)} {GetType().Name} {seed.CompareTo(seed)}");
        return seed;
    }
}
readonly struct Frozen(int size) { public async Task<int> Size() { await Task.Yield(); return size; } }
class Outer<T>
{
    public class Inner<U>
    {
        public static int Made;
        public async Task<(T, U)> Pair(T t, U u) { await Task.Yield(); Made++; Outer<int>.Inner<int>.Made += 10; return (t, u); }
    }
}
class Holder
{
    readonly Func<Task<int>> read;
    public int Fixed { get; }
    public Holder(int n) { Fixed = n; read = async () => await Task.FromResult(n + Fixed); }
    public Task<int> Read() => read();
}

static class Program
{
    static int result = 1, awaiter = 2, exception = 3, machine = 4, closure = 5, self = 6, currentState = 7;

    static async Task<string> NameOf<T>(T shape) where T : IShape { await Task.Yield(); return T.Name + shape.Sides; }
    static async ValueTask<T> Fresh<T>() where T : new() { await Task.Yield(); return new T(); }
    static string Pick(int n) => "int";
    static string Pick(double n) => "double";

    static async Task<int> Main()
    {
        int Console = 0, MoveNext = 1, resume0 = 2, @class = 3;
        await new Dog().Make("seed");
        System.Console.WriteLine(Console + MoveNext + resume0 + @class);
        await Rest();
        return 0;
    }

    static async Task Rest()
    {
        Console.WriteLine(result + awaiter + exception + await Task.FromResult(machine) + closure + self + currentState);
        Console.WriteLine($"{await NameOf(new Square())} {await Fresh<int>()} {await new Frozen(2).Size()} {await new Holder(2).Read()}");
        Console.WriteLine($"{await new Outer<string>.Inner<bool>().Pair("a", true)} {Outer<int>.Inner<int>.Made}");
        { (int a, int b) first = (1, 2); await Task.Yield(); Console.WriteLine(first.a); }
        { (int c, int d) second = (3, 4); await Task.Yield(); var (_, d) = second; Console.WriteLine(second.c + d); }
        { string words = "w"; await Task.Yield(); Console.WriteLine(new { words }); }
        { string other = "o"; await Task.Yield(); Console.WriteLine(new { other }.other + (other, 1).other); }
        double widened = await Task.FromResult(1);
        Console.WriteLine(Pick(widened) + Pick(result > 0 ? await Task.FromResult(1) : 2.0) + Pick(result > 0 ? 1 : 2.0));
        long? lifted = result > 0 ? null : await Task.FromResult(1);
        Level level = result > 0 ? 0 : await Task.FromResult(Level.High);
        switch (level) { case Level.Low: await Task.Yield(); goto case Level.High; case Level.High: Console.WriteLine(lifted); break; }
        _ = result switch { 1 => await Task.FromResult("a"), _ => null };
        byte small = 1;
        Console.WriteLine(Pick(small + await Task.FromResult(small)) + (char)('a' + await Task.FromResult(1)));
        using Timer timer = new(_ => { }, null, Timeout.Infinite, Timeout.Infinite);
        var gate = new Lock();
        lock (gate) Console.WriteLine(Stopwatch.StartNew().IsRunning);
        foreach (var cell in new[,] { { 1 }, { 2 } }) Console.WriteLine(await Task.FromResult(cell));
        foreach (int boxed in new System.Collections.Generic.List<object> { 3 }) Console.WriteLine(await Task.FromResult(boxed));
        foreach (var key in new Dictionary<int, int> { [1] = 2 }.Keys) Console.WriteLine(await Task.FromResult(key).ConfigureAwait(false));
        foreach (var item in new HashSet<int> { 5 }) await Task.Yield();
        foreach (var item in new Queue<int>([5])) await Task.Yield();
    }
}
