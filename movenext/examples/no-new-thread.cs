// An async method starts on its caller's thread, and no thread waits while it is suspended.
Console.WriteLine($"calling on thread {Environment.CurrentManagedThreadId}");
Task boiling = BoilAsync();
Console.WriteLine($"back in the caller on thread {Environment.CurrentManagedThreadId}");
await boiling;

static async Task BoilAsync()
{
    Console.WriteLine($"started on thread {Environment.CurrentManagedThreadId}");
    await Task.Delay(200);
    Console.WriteLine($"resumed on a pool thread: {Thread.CurrentThread.IsThreadPoolThread}");
}
