var timer = new Timer(_ => { Console.Write("a"); Console.Write("b"); }, null, 10, Timeout.Infinite);
await timer.DisposeAsync();
Console.Write("D");
// results: D | abD
