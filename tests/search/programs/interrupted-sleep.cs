var thread = new Thread(() =>
{
    try { Thread.Sleep(10); Console.Write("slept"); }
    catch (ThreadInterruptedException) { Console.Write("interrupted"); }
});
thread.Start();
thread.Interrupt();
// results: interrupted | slept
