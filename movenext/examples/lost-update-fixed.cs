// Interlocked makes the read and the write one step.
var count = 0;
var first = Task.Run(() => { Interlocked.Increment(ref count); });
var second = Task.Run(() => { Interlocked.Increment(ref count); });
await Task.WhenAll(first, second);
Console.WriteLine(count);
