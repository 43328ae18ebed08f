using System.Diagnostics;
var p = TimeProvider.System;
long t0 = p.GetTimestamp();
var start = p.GetUtcNow();
await Task.Delay(TimeSpan.FromMilliseconds(200), p);
Console.WriteLine(p.GetElapsedTime(t0).TotalMilliseconds > 150);
Console.WriteLine(p.GetUtcNow() > start);
var done = new TaskCompletionSource<object>();
using ITimer t = p.CreateTimer(
    s => done.TrySetResult(s), "state", TimeSpan.FromMilliseconds(20), Timeout.InfiniteTimeSpan);
Console.WriteLine(await done.Task);
Console.WriteLine(t.Change(Timeout.InfiniteTimeSpan, Timeout.InfiniteTimeSpan));
Console.WriteLine(p.TimestampFrequency == Stopwatch.Frequency);
Console.WriteLine(new Greeter(new Fixed()).Greet());
class Greeter(TimeProvider time)
{
    public string Greet() => time.GetUtcNow().Hour < 12 ? "morning " + time.GetLocalNow().Year : "later";
}
class Fixed : TimeProvider
{
    public override DateTimeOffset GetUtcNow() => new(2020, 6, 1, 9, 0, 0, TimeSpan.Zero);
}
