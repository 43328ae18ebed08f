var timer = new Timer(_ => { Console.Write("a"); Console.Write("b"); }, null, 10, Timeout.Infinite);
var quiet = new ManualResetEvent(false);
timer.Dispose(quiet);
quiet.WaitOne();
Console.Write("D");
// results: D | abD
