using System.Collections.Concurrent;
using static Show;

var go = new AutoResetEvent(false);
var reply = new ManualResetEvent(false);
new Thread(() =>
    {
        go.WaitOne();
        Print("signaled");
        reply.Set();
    })
    .Start();
Print(WaitHandle.SignalAndWait(go, reply));
var ran = new SemaphoreSlim(0);
ThreadPool.UnsafeQueueUserWorkItem(new Item(ran), false);
ran.Wait();
var spin = new SpinLock();
bool taken = false;
spin.TryEnter(ref taken);
Print(taken + " " + spin.IsHeld);
var dead = new Thread(() =>
    {});
dead.Start();
dead.Join();
Attempt("dead", () => _ = dead.IsBackground);
Attempt("options", () => Task.CompletedTask.ConfigureAwait((ConfigureAwaitOptions)64));
Attempt("timeout", () => Task.CompletedTask.WaitAsync(TimeSpan.FromSeconds(-2)));
var timer = new System.Timers.Timer();
Attempt("interval", () => timer.Interval = 0);
timer.Dispose();
Attempt("disposed", () => timer.Start());
var full = new BlockingCollection<int>(1) { 1 };
var adding = Task.Run(() => full.Add(2));
Thread.Sleep(300);
full.CompleteAdding();
await AttemptAsync("blocked", () => adding);
Attempt("late", () => full.Add(3));
var brief = TimeSpan.FromMilliseconds(20);
var source = new CancellationTokenSource(brief, TimeProvider.System);
await AttemptAsync("source", () => Task.Delay(-1, source.Token));
await AttemptAsync("wait", () => Task.Delay(-1).WaitAsync(brief, TimeProvider.System));
using var ticks = new PeriodicTimer(brief, TimeProvider.System);
Print(await ticks.WaitForNextTickAsync());
class Item(SemaphoreSlim ran) : IThreadPoolWorkItem
{
    public void Execute()
    {
        Print(Where);
        ran.Release();
    }
}
