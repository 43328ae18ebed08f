int ticks = 0;
var timer = new Timer(_ => ticks++, null, 10, Timeout.Infinite);
timer.Dispose();
Console.Write($"{ticks}{ticks}");
// results: 00 | 01 | 11
