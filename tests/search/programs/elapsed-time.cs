var watch = System.Diagnostics.Stopwatch.StartNew();
_ = Task.Delay(30);
await Task.Delay(10);
Console.Write(watch.ElapsedMilliseconds >= 30);
// results: False | True
