using System.Runtime.CompilerServices;

var shape = await Id<(object, object)>((1, "x"));
Console.WriteLine(shape switch
{
    (int n, string s) when await Id(n > 1) => s,
    (int n, _) when await Id(true) => await Id(n) + "!",
    _ => throw await Id(new Exception()),
});
int[] numbers = [await Id(1), .. await Id(new[] { 2, 3 }), 4];
numbers[^await Id(1)] += await Id(10);
Console.WriteLine(string.Join(",", numbers[await Id(1)..^await Id(0)]));
Console.WriteLine(numbers is [var head, .., > 10] && await Id(head) == 1);
string text = null;
text ??= await Id("set");
Console.WriteLine($"{text?.Substring(await Id(1)),5}|{await Id(1.5):F2}");
var point = new Point(1, 2) with { Y = await Id(5) };
(var x, point.Y) = (await Id(point.Y), await Id(7));
Console.WriteLine($"{x} {point} {(x, await Id(1)) == (await Id(5), 1)}");
Box box = new() { Items = { await Id(1) }, [await Id(2)] = await Id(3) }, none = null;
box?.Total += await Id(4);
none?.Total = await Id(4);
Console.WriteLine(box.Total);
var points = new Point[1];
points[0].Move(await Id(3));
Bump(ref points[0], by: await Id(2));
Console.WriteLine(points[0]);
await Moved(new Point());
var natural = async Task<long> (int n = 2) => await Id(n);
Console.WriteLine(await natural() + await await Id(Id(1)));
Console.WriteLine(await Overridden(3));
Console.WriteLine(await TimeSpan.FromMilliseconds(1));
Console.WriteLine(await (Id(1), Id("b")));
Console.WriteLine(await Spans());
Console.WriteLine(await Pooled());
Console.WriteLine((from n in await Id(numbers) join m in await Id(numbers) on n equals m select n).Sum());
await foreach (var n in Task.WhenEach(Id(1))) Console.WriteLine(await n);

static async Task<T> Id<T>(T value) { await Task.Yield(); return value; }
static void Bump(ref Point point, int by) => point.Y += by;
static async Task Moved<T>(T item) where T : IMovable { item.Move(await Id(9)); Console.WriteLine(item); }
[AsyncMethodBuilder(typeof(Loud<>))]
static async Task<int> Overridden(int n) => await Id(n);
[AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
static async ValueTask<int> Pooled() => await Id(8);
static async Task<int> Spans()
{
    int[] items = [1, 2];
    { ref int first = ref items[0]; first++; Span<int> span = stackalloc int[2]; span[1] = 5; items[1] = span[1]; }
    await Task.Yield();
    return items.Sum();
}

interface IMovable { void Move(int by); }
record struct Point(int X, int Y) : IMovable { public void Move(int by) => X += by; }
class Box { public int Total; public List<int> Items { get; } = []; public int this[int i] { set => Total += i * value; } }
struct Loud<T>
{
    AsyncTaskMethodBuilder<T> inner;
    public static Loud<T> Create() { Console.Write("create "); return new(); }
    public Task<T> Task => inner.Task;
    public void Start<M>(ref M machine) where M : IAsyncStateMachine { Console.Write("start "); inner.Start(ref machine); }
    public void SetStateMachine(IAsyncStateMachine machine) { }
    public void SetResult(T result) { Console.Write("result "); inner.SetResult(result); }
    public void SetException(Exception error) => inner.SetException(error);
    public void AwaitOnCompleted<A, M>(ref A awaiter, ref M machine) where A : INotifyCompletion where M : IAsyncStateMachine
        => inner.AwaitOnCompleted(ref awaiter, ref machine);
    public void AwaitUnsafeOnCompleted<A, M>(ref A awaiter, ref M machine) where A : ICriticalNotifyCompletion where M : IAsyncStateMachine
        => inner.AwaitUnsafeOnCompleted(ref awaiter, ref machine);
}
static class Awaiting
{
    public static TaskAwaiter<string> GetAwaiter(this TimeSpan span) => Task.Delay(span).ContinueWith(_ => "slept").GetAwaiter();
    public static TaskAwaiter<(A, B)> GetAwaiter<A, B>(this (Task<A>, Task<B>) pair)
    {
        async Task<(A, B)> Both() => (await pair.Item1, await pair.Item2);
        return Both().GetAwaiter();
    }
}
