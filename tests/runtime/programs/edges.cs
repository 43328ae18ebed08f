// Edge values and refusals of Delay, completion sources, cancellation and ConfigureAwait.
static void Try(string what, Action action)
{
    try { action(); Console.WriteLine($"{what}: fine"); }
    catch (Exception e) { Console.WriteLine($"{what}: {e.GetType().Name}: {e.Message.Split('\n')[0]}"); }
}

var canceled = new CancellationToken(true);
Try("Delay(-2)", () => Task.Delay(-2, canceled));
Try("Delay(-2 ms)", () => Task.Delay(TimeSpan.FromMilliseconds(-2)));
Try("Wait(-2)", () => Task.CompletedTask.Wait(-2));
Console.WriteLine($"{Task.Delay(0, canceled).Status} {Task.Delay(0).Status} {Task.Delay(TimeSpan.FromTicks(9000)).Status} {Task.Delay(-1).Status}");
Console.WriteLine($"{Task.FromResult(1) == Task.FromResult(1)} {Task.FromResult(9) == Task.FromResult(9)} {Task.FromResult<string>(null) == Task.FromResult<string>(null)} {Nothing() == Task.CompletedTask}");

var source = new TaskCompletionSource<int>();
source.SetCanceled();
Console.WriteLine($"{source.TrySetResult(1)} {source.Task.Status} {source.Task.Exception == null}");
Try("twice", () => source.SetResult(2));
Try("Result", () => _ = source.Task.Result);
Try("options", () => new TaskCompletionSource(TaskCreationOptions.LongRunning));
Try("FromCanceled", () => Task.FromCanceled(CancellationToken.None));
Try("null task", () => Task.WhenAll(new Task[] { null, null }));
Try("Wait on a finished task with a canceled token", () => Task.CompletedTask.Wait(canceled));
Try("Wait on a canceled task with a canceled token", () => source.Task.Wait(canceled));
Try("WaitAll", () => Task.WaitAll(source.Task, Task.FromException(new FormatException("f"))));
Try("nested", () => Task.Run(() => Task.FromException(new FormatException("f")).Wait()).Wait());

var cancel = new CancellationTokenSource();
CancellationToken token = cancel.Token;
token.Register(() => Console.WriteLine("first registered"));
token.Register(() => throw new FormatException("a"));
token.Register(() => Console.WriteLine("never")).Dispose();
token.Register(state => Console.WriteLine($"{state} {token.IsCancellationRequested}"), "last registered");
Try("Cancel", () => cancel.Cancel());
token.Register(() => Console.WriteLine("late"));
cancel.Dispose();
Try("Cancel when disposed", () => cancel.Cancel());
Try("Token when disposed", () => _ = cancel.Token);
Try("CancelAfter(-2)", () => new CancellationTokenSource().CancelAfter(-2));
Console.WriteLine($"{new CancellationTokenSource(0).IsCancellationRequested} {default(CancellationToken) == CancellationToken.None} {canceled.CanBeCanceled}");

Task<int> failed = Task.FromException<int>(new FormatException("f"));
await ((Task)failed).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
Try("SuppressThrowing", () => failed.ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing));
Try("no context", () => TaskScheduler.FromCurrentSynchronizationContext());
Console.WriteLine($"{failed.Exception == failed.Exception} {failed} {Task.CompletedTask.CreationOptions} {Task.Run(() => { }).CreationOptions}");
Console.WriteLine($"{new ValueTask<int>(5)} {new ValueTask<int>(5) == new ValueTask<int>(5)} {TaskScheduler.Default}");

var level = new AsyncLocal<int>(change => Console.WriteLine($"{change.PreviousValue} to {change.CurrentValue} {change.ThreadContextChanged}"));
await Raise();
async Task Raise() { level.Value = 1; await Task.CompletedTask; }
static async Task Nothing() { await Task.CompletedTask; }
