AppDomain.CurrentDomain.ProcessExit += (s, e) => Console.WriteLine(
    $"exit {e == EventArgs.Empty} {s is AppDomain} {Thread.CurrentThread.IsBackground} {Thread.CurrentThread.IsThreadPoolThread} {Environment.CurrentManagedThreadId == 1} {Environment.ExitCode}");
AppDomain.CurrentDomain.ProcessExit += (s, e) =>
{
    Task.Delay(50).Wait();
    Console.WriteLine("flushed");
};
new Thread(() =>
    {
        Thread.Sleep(200);
        Console.WriteLine("foreground");
    })
    .Start();
Console.WriteLine("main");
