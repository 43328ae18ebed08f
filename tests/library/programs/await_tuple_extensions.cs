using System.Runtime.CompilerServices;
var (n, s) = await (Get(42), Get("x"));
await TimeSpan.FromMilliseconds(10);
var total = await from a in Get(2) from b in Get(3.5) select a * b;
Console.WriteLine($"{n} {s} {total} {await Get(5).Map(x => x / 2f)}");
foreach (var v in await new[] { 1, 2 }.Select(Get)) Console.Write(v);
static async Task<T> Get<T>(T v) { await Task.Delay(5); return v; }
static class Ext {
    public static TaskAwaiter GetAwaiter(this TimeSpan t) => Task.Delay(t).GetAwaiter();
    public static TaskAwaiter<T[]> GetAwaiter<T>(this IEnumerable<Task<T>> t) => Task.WhenAll(t).GetAwaiter();
    public static TaskAwaiter<(A, B)> GetAwaiter<A, B>(this (Task<A>, Task<B>) t) { return Both().GetAwaiter(); async Task<(A, B)> Both() { await Task.WhenAll(t.Item1, t.Item2); return (t.Item1.Result, t.Item2.Result); } }
    public static async Task<R> Map<T, R>(this Task<T> t, Func<T, R> f) => f(await t);
    public static async Task<R> SelectMany<A, B, R>(this Task<A> t, Func<A, Task<B>> f, Func<A, B, R> g) { var a = await t; return g(a, await f(a)); }
}
