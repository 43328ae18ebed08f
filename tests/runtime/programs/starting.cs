// Starting tasks: Start, RunSynchronously, StartNew with attached children and async lambdas, and their refusals.
static void Try(string what, Action action)
{
    try { action(); Console.WriteLine($"{what}: fine"); }
    catch (Exception e) { Console.WriteLine($"{what}: {e.GetType().Name}: {e.Message}"); }
}

Thread main = Thread.CurrentThread;
var cold = new Task(() => Console.WriteLine($"on the caller: {Thread.CurrentThread == main}"));
Console.WriteLine(cold.Status);
cold.RunSynchronously();
Try("Start when done", () => cold.Start());
Try("RunSynchronously when done", () => cold.RunSynchronously());
var source = new TaskCompletionSource<int>();
Try("Start a promise", () => source.Task.Start());
Try("RunSynchronously a promise", () => source.Task.RunSynchronously());
Try("Start a continuation", () => source.Task.ContinueWith(_ => { }).Start());
Try("Dispose early", () => source.Task.Dispose());
var release = new ManualResetEventSlim();
Task running = Task.Run(() => release.Wait());
Try("Start twice", () => running.Start());

Task parent = Task.Factory.StartNew(() =>
{
    Task.Factory.StartNew(() => { release.Wait(); throw new FormatException("child"); }, TaskCreationOptions.AttachedToParent);
});
Console.WriteLine($"{parent.Wait(500)} {parent.Status}");
Task denying = Task.Run(() => { Task.Factory.StartNew(() => release.Wait(), TaskCreationOptions.AttachedToParent); });
Console.WriteLine(denying.Wait(5000));
release.Set();
Try("parent", () => parent.Wait());

var gate = new TaskCompletionSource();
Task<Task> outer = Task.Factory.StartNew(async () => { await gate.Task; throw new FormatException("inner"); });
outer.Wait();
Task unwrapped = outer.Unwrap();
Console.WriteLine($"{outer.Status} {outer.Result.Status} {unwrapped.Status} {unwrapped == outer.Result}");
gate.SetResult();
Try("unwrapped", () => unwrapped.Wait());
Try("null inner task", () => Task.Run(() => (Task)null).Wait());

var cancel = new CancellationTokenSource();
var unstarted = new Task(() => { }, cancel.Token);
Task follower = source.Task.ContinueWith(_ => { }, cancel.Token);
Task lazy = source.Task.ContinueWith(_ => { }, cancel.Token, TaskContinuationOptions.LazyCancellation, TaskScheduler.Default);
cancel.Cancel();
Console.WriteLine($"{unstarted.Status} {follower.Status} {lazy.Status}");
Console.WriteLine(Task.Factory.StartNew(state => (int)state + 1, 41).Result);
Console.WriteLine(Task.Factory.ContinueWhenAll(new[] { Task.FromResult(20), Task.FromResult(22) }, all => all.Sum(t => t.Result)).Result);
Console.WriteLine(Task.Factory.ContinueWhenAny(new[] { source.Task, Task.FromResult(22) }, first => first.Result).Result);
Console.WriteLine(Task<string>.Factory.StartNew(() => "typed").Result);
Console.WriteLine($"{Task.CurrentId == null} {Task.Run(() => Task.CurrentId != null).Result}");
