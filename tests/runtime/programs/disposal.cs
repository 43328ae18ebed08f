using System.Threading.Channels;
using System.Collections.Concurrent;
static void Try(string name, Action work)
{
    try { work(); Console.WriteLine($"{name}: ok"); }
    catch (Exception e) { Console.WriteLine($"{name}: {e.GetType().Name}"); }
}
// A semaphore that is disposed of leaves its waiters waiting, even if their token is canceled.
var gate = new SemaphoreSlim(0);
var stop = new CancellationTokenSource();
var waiting = gate.WaitAsync(stop.Token);
gate.Dispose();
stop.Cancel();
await Task.Delay(400);
Console.WriteLine(waiting.Status);

var ticks = new PeriodicTimer(TimeSpan.FromMinutes(1));
var tick = ticks.WaitForNextTickAsync();
ticks.Dispose();
Console.WriteLine($"{await tick} {await ticks.WaitForNextTickAsync()}");

var timer = new Timer(_ => { });
timer.Dispose();
Try("change", () => Console.WriteLine(timer.Change(1, 1)));

int ran = 0;
var loop = Parallel.ForEachAsync(Enumerable.Range(0, 10), new ParallelOptions { MaxDegreeOfParallelism = 2 }, async (i, token) =>
{
    Interlocked.Increment(ref ran);
    await Task.Delay(i == 0 ? 600 : 60_000, token);
    throw new FormatException();
});
await loop.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
Console.WriteLine($"{ran} {loop.Status} {string.Join(",", loop.Exception.InnerExceptions.Select(e => e.GetType().Name))}");

var changes = new List<string>();
var local = new AsyncLocal<int>(change => changes.Add($"{change.PreviousValue}>{change.CurrentValue}{(change.ThreadContextChanged ? "*" : "")}"));
async Task Set() { local.Value = 2; }
local.Value = 1;
await Set();
Console.WriteLine(string.Join(" ", changes));

var channel = Channel.CreateUnbounded<int>(new() { SingleReader = true });
Console.WriteLine(channel.Reader.CanCount);
Try("count", () => _ = channel.Reader.Count);
var first = channel.Reader.ReadAsync().AsTask();
var second = channel.Reader.ReadAsync().AsTask();
channel.Writer.TryWrite(1);
await Task.Delay(400);
Console.WriteLine($"{first.Status} {second.Status}");
