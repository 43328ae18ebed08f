using System.Runtime.CompilerServices;

await foreach (var (a, b) in Pairs()) Console.Write($"{a}{b} ");
await foreach (long n in Count(2).ConfigureAwait(false)) Console.Write(n);
await foreach (var n in new Shaped()) Console.Write(n);
await foreach (var n in 2..4) Console.Write(n);
await foreach (var n in new Explicit<int>(Count(2))) Console.Write(n);
Console.WriteLine();

for (int steps = 0; steps < 6; steps++)
{
    var e = Nested().GetAsyncEnumerator();
    try { for (int i = 0; i < steps && await e.MoveNextAsync(); i++) Console.Write(e.Current); }
    catch (Exception error) { Console.Write(error.Message); }
    try { await e.DisposeAsync(); } catch (Exception error) { Console.Write(error.Message); }
    await e.DisposeAsync();
    Console.WriteLine($" {await e.MoveNextAsync()}");
}

var twice = Count(2);
var first = twice.GetAsyncEnumerator();
var second = twice.GetAsyncEnumerator();
Console.WriteLine($"{(object)first == twice} {(object)second == twice}");
await first.DisposeAsync();
Console.WriteLine((object)twice.GetAsyncEnumerator() == first);

var gate = new TaskCompletionSource();
var waiting = After(gate.Task);
var pending = waiting.MoveNextAsync();
try { await waiting.DisposeAsync(); } catch (NotSupportedException) { Console.Write("busy "); }
gate.SetResult();
Console.WriteLine($"{await pending} {waiting.Current} {await waiting.MoveNextAsync()}");

using CancellationTokenSource one = new(), other = new();
await foreach (var t in Tokens(one.Token).WithCancellation(one.Token)) Console.Write(t == one.Token);
await foreach (var t in Tokens().WithCancellation(other.Token)) Console.Write(t == other.Token);
await foreach (var t in Tokens(one.Token).WithCancellation(other.Token).ConfigureAwait(false))
{
    other.Cancel();
    Console.WriteLine($"{t == one.Token} {t.IsCancellationRequested}");
}

await foreach (var n in Breaks(true)) Console.Write(n);
await foreach (var n in Breaks(false)) Console.Write(n);
var counter = new Counter();
await foreach (var n in counter.Steps()) Console.Write(n);
Console.WriteLine($" {counter.Value}");

var actions = new List<Func<int>>();
await foreach (var n in Count(3)) actions.Add(() => n);
Console.WriteLine(string.Join(",", actions.Select(f => f())));
await foreach (var s in Map(Count(2), async n => { await Task.Yield(); return $"<{n}>"; })) Console.Write(s);

await using (var a = new Resource("a"))
await using (Resource b = new("b"), c = null, d = new("d"))
await using (new Resource("e").ConfigureAwait(false))
await using (new ByShape())
await using ((Valued?)new Valued())
await using ((Valued?)null)
    Console.Write("body");
await Generic(new Valued());
int turns = 0;
again:
{
    await using var f = new Resource("f");
    using var g = new Resource("g");
    if (++turns < 2) goto again;
}
Console.WriteLine();

static async Task Generic<T>(T value) where T : IAsyncDisposable { await using (value) await Task.Yield(); }
static async IAsyncEnumerable<int> Count(int n) { for (int i = 0; i < n; i++) { await Task.Yield(); yield return i; } }
static async IAsyncEnumerable<(int, string)> Pairs() { yield return (1, await Task.FromResult("a")); yield return (2, "b"); }
static async IAsyncEnumerator<string> After(Task task) { await task; yield return "late"; }
static async IAsyncEnumerable<CancellationToken> Tokens([EnumeratorCancellation] CancellationToken token = default)
{
    await Task.Yield();
    yield return token;
}
static async IAsyncEnumerable<R> Map<T, R>(IAsyncEnumerable<T> items, Func<T, Task<R>> map)
{
    await foreach (var item in items) yield return await map(item);
}
static async IAsyncEnumerable<int> Nested()
{
    try
    {
        yield return 1;
        try { yield return 2; await Task.Yield(); yield return 3; throw new Exception("body"); }
        finally
        {
            await Task.Yield();
            try { throw new Exception("x"); } catch (Exception) { await Task.Yield(); Console.Write("c"); }
            Console.Write("inner");
        }
    }
    finally { Console.Write("outer"); await Task.Delay(1); Console.Write("!"); }
}
static async IAsyncEnumerable<int> Breaks(bool early)
{
    await using var r = new Resource("r");
    yield return 1;
    try { if (early) yield break; throw new Exception(); }
    catch { await Task.Yield(); Console.Write("caught"); yield break; }
    finally { await Task.Yield(); Console.Write("f"); }
}

struct Counter
{
    public int Value;
    public async IAsyncEnumerable<int> Steps() { yield return ++Value; await Task.Yield(); yield return ++Value; }
}
class Resource(string name) : IAsyncDisposable, IDisposable
{
    async ValueTask IAsyncDisposable.DisposeAsync() { await Task.Yield(); Console.Write($" ~{name}"); }
    public void Dispose() => Console.Write($" -{name}");
}
class ByShape { public async Task DisposeAsync(int n = 5) { await Task.Yield(); Console.Write($" shape{n}"); } }
struct Valued : IAsyncDisposable { public ValueTask DisposeAsync() { Console.Write(" valued"); return default; } }
class Shaped
{
    public Cursor GetAsyncEnumerator(params int[] none) => new();
    public struct Cursor
    {
        public int Current { get; private set; }
        public Task<bool> MoveNextAsync(int step = 1) => Task.FromResult((Current += step) < 3);
        public Task DisposeAsync() { Console.Write($"d{Current}"); return Task.CompletedTask; }
    }
}
class Explicit<T>(IAsyncEnumerable<T> inner) : IAsyncEnumerable<T>
{
    async IAsyncEnumerator<T> IAsyncEnumerable<T>.GetAsyncEnumerator(CancellationToken token)
    {
        await foreach (var item in inner) yield return item;
    }
}
static class Ranges
{
    public static async IAsyncEnumerator<int> GetAsyncEnumerator(this Range range)
    {
        for (int i = range.Start.Value; i < range.End.Value; i++) yield return await new ValueTask<int>(i);
    }
}
