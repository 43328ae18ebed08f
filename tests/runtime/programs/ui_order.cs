// host: ui
// Where code resumes around the UI context: canceled delays, schedulers, iterators and async void.
class Program
{
    static Thread ui;
    static string Where => Thread.CurrentThread == ui ? "UI" : "pool";

    static async Task Watch(Task task)
    {
        try { await task; } catch (OperationCanceledException) { Console.WriteLine("resumed"); }
    }

    static async IAsyncEnumerable<int> Numbers()
    {
        await Task.Delay(300);
        Console.WriteLine($"iterator on {Where}");
        SynchronizationContext.Current.Post(_ => Console.WriteLine("message"), null);
        yield return 1;
    }

    static async void Fail()
    {
        await Task.Yield();
        throw new FormatException("lost");
    }

    static async Task Main()
    {
        ui = Thread.CurrentThread;
        var cancel = new CancellationTokenSource();
        Task watcher = Watch(Task.Delay(60_000, cancel.Token));
        cancel.Cancel();
        Console.WriteLine("Cancel returned");
        await watcher;

        await Task.Factory.StartNew(async () =>
        {
            await Task.Factory.StartNew(() => Console.WriteLine($"StartNew on {Where}"));
            Console.WriteLine($"still on the scheduler: {TaskScheduler.Current != TaskScheduler.Default}");
            await Task.Run(() => Console.WriteLine($"Run on {Where}"));
        }, CancellationToken.None, TaskCreationOptions.None, TaskScheduler.FromCurrentSynchronizationContext()).Unwrap();

        await foreach (int n in Numbers()) Console.WriteLine($"body on {Where}");
        await foreach (int n in Numbers().ConfigureAwait(false)) Console.WriteLine($"configured body on {Where}");
        try { Fail(); } catch (FormatException) { Console.WriteLine("never"); }
        Console.WriteLine("Main ends");
    }
}
