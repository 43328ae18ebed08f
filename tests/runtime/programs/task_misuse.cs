static void Try(string name, Action work)
{
    try { work(); Console.WriteLine($"{name}: ok"); }
    catch (Exception e) { Console.WriteLine($"{name}: {e.GetType().Name}: {e.Message.ReplaceLineEndings("|")}"); }
}
var a = Task.FromException(new FormatException("a"));
var b = Task.FromException(new TimeoutException("b"));
var c = Task.FromCanceled(new CancellationToken(true));
Try("nested", () => Task.Run(() => Task.WaitAll(a, b, c)).Wait());
try { Task.Run(() => Task.WaitAll(a, b)).Wait(); }
catch (AggregateException e)
{
    Console.WriteLine($"{e.Flatten().InnerExceptions.Count} {e.GetBaseException().GetType().Name}");
    Try("handle", () => e.Flatten().Handle(x => x is FormatException));
}
Console.WriteLine($"{Task.WaitAny(a, b)} {Task.WaitAny([Task.Delay(5000)], 10)} {Task.WhenAll(a) == a} {Task.WhenAll(c, Task.CompletedTask).Status}");
Try("suppress", () => Task.FromResult(1).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing));
await a.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing | ConfigureAwaitOptions.ForceYielding);
Try("whenany empty", () => Task.WhenAny(new List<Task>()));
Try("whenall null", () => Task.WhenAll(a, null));
Try("run null task", () => Task.Run(Task () => null).Wait());
Try("start promise", () => Task.Delay(5000).Start());
Try("start done", () => a.Start());
Try("start continuation", () => Task.Delay(5000).ContinueWith(_ => { }).Start());
Try("start twice", () => { var t = new Task(() => Thread.Sleep(500)); t.Start(); t.Start(); });
Try("sync promise", () => Task.Delay(5000).RunSynchronously());
Try("dispose pending", () => Task.Delay(5000).Dispose());
Try("no context", () => TaskScheduler.FromCurrentSynchronizationContext());
Try("all filters", () => a.ContinueWith(_ => { }, TaskContinuationOptions.OnlyOnFaulted | TaskContinuationOptions.NotOnFaulted));
var source = new TaskCompletionSource<int>(TaskContinuationOptions.RunContinuationsAsynchronously);
Console.WriteLine($"{source.Task.CreationOptions} {source.Task.AsyncState}");
Try("bad option", () => new TaskCompletionSource<int>(TaskCreationOptions.LongRunning));
Try("no exceptions", () => source.SetException(new List<Exception>()));
Try("from pending", () => source.SetFromTask(new TaskCompletionSource<int>().Task));
source.SetException(new OperationCanceledException());
Console.WriteLine($"{source.Task.Status} {source.TrySetCanceled()}");
Try("twice", () => source.SetResult(1));
var parent = Task.Factory.StartNew(() =>
{
    Task.Factory.StartNew(() => { Thread.Sleep(100); throw new FormatException("child"); }, TaskCreationOptions.AttachedToParent);
});
Try("attached", () => parent.Wait());
var gate = new TaskCompletionSource();
var cts = new CancellationTokenSource();
var eager = gate.Task.ContinueWith(_ => { }, cts.Token);
var lazy = gate.Task.ContinueWith(_ => { }, cts.Token, TaskContinuationOptions.LazyCancellation, TaskScheduler.Default);
var cold = new Task(() => { }, cts.Token);
cts.Cancel();
Console.WriteLine($"{eager.Status} {lazy.Status} {cold.Status}");
gate.SetResult();
Try("lazy", () => lazy.Wait());
Console.WriteLine(await Task.Factory.ContinueWhenAll(new[] { Task.FromResult(1), Task.FromResult(2) }, all => all.Sum(t => t.Result)));
Console.WriteLine(await Task.Factory.StartNew(s => (int)s + 1, 4).ContinueWith((t, s) => $"{t.AsyncState} {t.Result} {s}", "x"));
Console.WriteLine(await Task.Run(async () => { bool had = Task.CurrentId.HasValue; await Task.Yield(); return (had, Task.CurrentId.HasValue); }));
Console.WriteLine($"{Task.FromResult(1) == Task.FromResult(1)} {Task.FromResult(99) == Task.FromResult(99)} {Task.Delay(0) == Task.CompletedTask}");
var value = new ValueTask<int>(Task.FromResult(3)).Preserve();
Console.WriteLine($"{value} {await value} {await value} {default(ValueTask<string>).IsCompletedSuccessfully} {ValueTask.FromException(new Exception()).IsFaulted}");
