using System.Collections;
using System.Runtime.CompilerServices;

const int Retries = 4;
Console.WriteLine($"{Optional()} {Optional(null)} {Local()} {Quote(1 + 1, 2 * 3)}");
Console.WriteLine(await new Dog().Larger("a", "b") + ((IPicker)new Dog()).Pick(new List<int> { 1 }));
foreach (var item in Untyped()) break;
IList<object> objects = new[] { "covariant" };
Console.WriteLine($"{objects[0]} {(int)Second.Copied} {new Dog().Bark(1)}");
uint size = 3;
var chosen = size > 5 ? 1 : size;
Console.WriteLine(chosen.GetType());
Meters? lifted = (int?)2;
double widest = new Reading();
Console.WriteLine($"{lifted?.Value} {widest}");
Counter counter = default;
(size > 0 ? counter : default).Bump();
Console.WriteLine(counter.Count);
Console.WriteLine(Calls.Named(c: 3, 2) + Calls.Passed(counter) + Calls.Narrow(async () => { await Task.Yield(); return 9; }));
Console.WriteLine(Calls.Twice(new Both(), "s") + Calls.Swapped());
await Calls.Scoped();

static string Optional(long? limit = 5) => $"[{limit}]";
int Local(int times = Retries) => times;
static string Quote(int first, int second, [CallerArgumentExpression(nameof(second))] string text = null) => text;
static IEnumerable Untyped() { try { yield return 1; } finally { Console.WriteLine("finally"); } }

enum First : byte { Seven = 7 }
enum Second { Copied = First.Seven }
struct Counter { public int Count; public void Bump() => Count++; }
record struct Meters(long Value) { public static implicit operator Meters(long value) => new(value); }
class Reading
{
    public static implicit operator byte(Reading reading) => 1;
    public static implicit operator int(Reading reading) => 2;
}
interface IPicker { int Pick<T>(T items) where T : ICollection; }
abstract class Creature { public virtual string Bark(int times) => "int"; }
abstract class Animal : Creature
{
    public abstract Task<T> Larger<T>(T a, T b) where T : class, IComparable<T>;
    public string Bark(long times) => "long";
}
class Dog : Animal, IPicker
{
    public override async Task<T> Larger<T>(T a, T b) { await Task.Yield(); return a.CompareTo(b) > 0 ? a : b; }
    public override string Bark(int times) => "override";
    int IPicker.Pick<T>(T items) => items.Count;
}
interface IOf<T> { }
class Both : IOf<int>, IOf<string>, IDisposable { public void Dispose() => Console.WriteLine("disposed"); }
static class Calls
{
    public static string Named(int a = 1, int b = 2, int c = 3) => "three ";
    public static string Named(long c = 1, long b = 2) => "two ";
    public static string Passed(in Counter counter) => "in ";
    public static string Passed(Counter counter) => "value ";
    public static string Narrow(Func<Task<short>> work) => "short";
    public static string Narrow(Func<ValueTask<byte>> work) => "byte";
    public static string Twice<T>(IOf<T> of, T sample) => typeof(T).Name;
    static string Kind<T>(ref T place, Action<T> use) => typeof(T).Name;
    public static string Swapped() { string text = ""; Action<object> use = _ => { }; return Kind(ref text, use); }
    public static async Task Scoped() { using var _ = new Both(); await Task.Yield(); }
}
