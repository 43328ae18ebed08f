// host: ui
using System.Runtime.CompilerServices;

class Program
{
    static int ui;
    static void Log(string what) => Console.WriteLine($"{what}: {(Environment.CurrentManagedThreadId == ui ? "ui" : "other")}");
    static async IAsyncEnumerable<int> Numbers([EnumeratorCancellation] CancellationToken token = default)
    {
        try { await Task.Delay(100, token); yield return 1; await Task.Delay(5000, token); }
        finally { Log("iterator finally"); }
    }
    static async Task After(string name, Task task) { try { await task; } catch (OperationCanceledException) { } Log(name); }
    static async Task Each(Task task) { await foreach (var done in Task.WhenEach(task)) Log("each"); }
    static async Task Yielding() { await Task.Yield(); Log("yielded"); }

    static async Task Main()
    {
        ui = Environment.CurrentManagedThreadId;
        var context = SynchronizationContext.Current;
        var cts = new CancellationTokenSource();
        Task[] waits = [After("delay", Task.Delay(-1, cts.Token)), After("waitasync", Task.Delay(-1).WaitAsync(cts.Token))];
        cts.Cancel();
        Log("canceled");
        await Task.WhenAll(waits);

        cts = new();
        var permit = After("semaphore", new SemaphoreSlim(0).WaitAsync(cts.Token));
        cts.Cancel();
        Log("canceled");
        await permit;

        var source = new TaskCompletionSource();
        waits = [After("any", Task.WhenAny(source.Task, Task.Delay(-1))), After("unwrap", Task.FromResult(source.Task).Unwrap()), Each(source.Task)];
        source.SetResult();
        Log("set");
        await Task.WhenAll(waits);

        var yielding = Yielding();
        context.Post(_ => Log("posted"), null);
        context.Send(_ => Log("sent"), null);
        await yielding;
        await Task.Yield();

        var scheduler = TaskScheduler.FromCurrentSynchronizationContext();
        await Task.Factory.StartNew(() => Task.Factory.StartNew(() => Log("inherited")), default, TaskCreationOptions.None, scheduler).Unwrap();
        await Task.Factory.StartNew(() => Task.Factory.StartNew(() => Log("hidden")), default, TaskCreationOptions.HideScheduler, scheduler).Unwrap();

        cts = new();
        cts.Token.Register(() => Log("registered with context"), useSynchronizationContext: true);
        cts.Token.Register(() => Log("registered"));
        await Task.Run(cts.Cancel);

        var local = new AsyncLocal<string> { Value = "registered" };
        cts = new();
        cts.Token.Register(() => Console.WriteLine(local.Value));
        cts.Token.UnsafeRegister(_ => Console.WriteLine(local.Value), null);
        var captured = ExecutionContext.Capture();
        local.Value = "canceling";
        cts.Cancel();
        ExecutionContext.Run(captured, _ => { Console.WriteLine(local.Value); local.Value = "lost"; }, null);
        Console.WriteLine(local.Value);

        cts = new();
        try
        {
            await foreach (int n in Numbers().WithCancellation(cts.Token).ConfigureAwait(false)) { Log("body"); cts.Cancel(); }
        }
        catch (OperationCanceledException e) { Log(e.GetType().Name); }
    }
}
