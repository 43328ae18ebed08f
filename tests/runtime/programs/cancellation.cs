static async Task Show(string name, Func<Task> work)
{
    Task task = null;
    try { task = work(); await task; Console.WriteLine($"{name}: ok"); }
    catch (Exception e) { Console.WriteLine($"{name}: {task?.Status} {e.GetType().Name}: {e.Message.ReplaceLineEndings("|")}"); }
}
var cts = new CancellationTokenSource();
cts.Token.Register(() => { Console.WriteLine("first"); throw new InvalidOperationException("a"); });
var gone = cts.Token.Register(() => Console.WriteLine("never"));
cts.Token.Register(s => { Console.WriteLine(s); throw new FormatException("b"); }, "third");
cts.Token.Register((s, t) => Console.WriteLine($"fourth {t.IsCancellationRequested}"), null);
Console.WriteLine($"{gone.Unregister()} {gone.Unregister()} {gone.Token == cts.Token}");
await Show("cancel", async () => cts.Cancel());
cts.Token.Register(() => Console.WriteLine("late"));
Console.WriteLine($"{cts.TryReset()} {new CancellationTokenSource().TryReset()} {cts.Token.WaitHandle.WaitOne(0)}");
var canceled = cts.Token;
await Show("delay range", () => Task.Delay(-2, canceled));
await Show("delay token", () => Task.Delay(0, canceled));
await Show("delay fraction", () => Task.Delay(TimeSpan.FromMilliseconds(0.9)).IsCompleted ? Task.CompletedTask : throw new Exception("pending"));
await Show("delay long", () => Task.Delay(TimeSpan.FromDays(60)));
await Show("run before", () => Task.Run(() => Console.WriteLine("ran"), canceled));
await Show("run foreign", () => Task.Run(() => canceled.ThrowIfCancellationRequested()));
await Show("run func", () => Task.Run(Task () => throw new OperationCanceledException()));
await Show("from", () => Task.FromCanceled(CancellationToken.None));
await Show("wait", async () => Task.Delay(5000).Wait(canceled));
await Show("wait canceled", async () => Task.FromCanceled(canceled).Wait());
await Show("waitall", async () => Task.WaitAll([Task.Delay(5000)], canceled));
await Show("waitasync", () => Task.Delay(5000).WaitAsync(canceled));
await Show("waitasync done", () => Task.CompletedTask.WaitAsync(canceled));
await Show("waitasync zero", () => Task.Delay(5000).WaitAsync(TimeSpan.Zero));
await Show("semaphore", () => new SemaphoreSlim(1).WaitAsync(canceled));
await Show("semaphore later", () => new SemaphoreSlim(0).WaitAsync(new CancellationTokenSource(200).Token));
var first = new CancellationTokenSource();
first.Token.Register(() => Console.WriteLine("skipped"));
first.Token.Register(() => throw new FormatException("only"));
await Show("throw first", async () => first.Cancel(true));
var later = new CancellationTokenSource();
later.Token.Register(() => throw new FormatException("async"));
await Show("cancelasync", () => later.CancelAsync());
var disposed = new CancellationTokenSource(300);
var token = disposed.Token;
disposed.Dispose();
await Show("disposed cancel", async () => disposed.Cancel());
await Show("disposed token", async () => _ = disposed.Token);
await Show("disposed after", async () => disposed.CancelAfter(1));
await Show("disposed register", async () => { await using var r = token.Register(() => { }); await Task.Delay(500, token); });
using var parent = new CancellationTokenSource();
using var child = CancellationTokenSource.CreateLinkedTokenSource(parent.Token, CancellationToken.None);
var pending = Task.Delay(Timeout.InfiniteTimeSpan, child.Token);
parent.Cancel();
try { await pending; } catch (TaskCanceledException e) { Console.WriteLine($"{e.CancellationToken == child.Token} {e.CancellationToken == parent.Token} {e.Task == pending}"); }
