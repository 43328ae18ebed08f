using System.Collections.Concurrent;
using System.Threading.Channels;

static void Try(string name, Action work)
{
    try { work(); Console.WriteLine($"{name}: ok"); }
    catch (Exception e) { Console.WriteLine($"{name}: {e.GetType().Name}: {e.Message.ReplaceLineEndings("|")}"); }
}
var gate = new object();
Try("pulse", () => Monitor.Pulse(gate));
Try("lock null", () => { lock ((object)null) { } });
Try("exit lock", () => new Lock().Exit());
var waiters = Enumerable.Range(0, 3).Select(i => new Thread(() => { lock (gate) lock (gate) { Monitor.Wait(gate); Console.WriteLine($"woke {i}"); } })).ToList();
foreach (var waiter in waiters) { waiter.Start(); Thread.Sleep(200); }
Console.WriteLine(waiters[0].ThreadState);
foreach (var waiter in waiters) { lock (gate) Monitor.Pulse(gate); waiter.Join(); }
Try("restart", () => waiters[0].Start());
Try("join unstarted", () => new Thread(() => { }).Join());
Try("over", () => new SemaphoreSlim(1, 1).Release());
Try("zero", () => new SemaphoreSlim(1).Release(0));
Try("max", () => new SemaphoreSlim(2, 1));
Try("disposed", () => { var s = new SemaphoreSlim(1); s.Dispose(); s.Release(); });
Try("mutex", () => new Mutex().ReleaseMutex());
var auto = new AutoResetEvent(false); auto.Set(); auto.Set();
Console.WriteLine($"{auto.WaitOne(0)} {auto.WaitOne(0)} {WaitHandle.WaitAny([auto, new ManualResetEvent(true)])} {WaitHandle.WaitAny([auto], 5)}");
var count = new CountdownEvent(2);
Console.WriteLine($"{count.Signal()} {count.Signal()} {count.TryAddCount()}");
Try("below", () => count.Signal());
Try("add", () => count.AddCount());
var rw = new ReaderWriterLockSlim();
rw.EnterReadLock();
Try("upgrade", () => rw.EnterWriteLock());
Try("recursive", () => rw.EnterReadLock());
Try("exit write", () => rw.ExitWriteLock());
using var barrier = new Barrier(2, b => Console.WriteLine($"phase {b.CurrentPhaseNumber}"));
Parallel.Invoke(() => barrier.SignalAndWait(), () => barrier.SignalAndWait());
int bits = 5; string text = null;
Console.WriteLine($"{Interlocked.Or(ref bits, 2)} {Interlocked.And(ref bits, 3)} {bits} {Interlocked.CompareExchange(ref text, "a", null) is null} {Volatile.Read(ref text)}");
var queue = new BlockingCollection<int>(new ConcurrentStack<int>(), 2) { 1, 2 };
Console.WriteLine($"{queue.TryAdd(3, 10)} {queue.Take()} {queue.BoundedCapacity}");
queue.CompleteAdding();
Try("add late", () => queue.Add(1));
Console.WriteLine($"{queue.IsCompleted} {string.Join(",", queue.GetConsumingEnumerable())} {queue.IsCompleted}");
Try("take", () => queue.Take());
var channel = Channel.CreateBounded<int>(new BoundedChannelOptions(2) { FullMode = BoundedChannelFullMode.DropNewest }, i => Console.WriteLine($"dropped {i}"));
for (int i = 0; i < 4; i++) channel.Writer.TryWrite(i);
channel.Writer.Complete(new FormatException("why"));
try { await foreach (int i in channel.Reader.ReadAllAsync()) Console.WriteLine(i); } catch (Exception e) { Console.WriteLine(e.GetType().Name); }
Try("read", () => channel.Reader.ReadAsync().AsTask().GetAwaiter().GetResult());
Try("write", () => channel.Writer.WriteAsync(1).AsTask().GetAwaiter().GetResult());
Try("complete", () => channel.Writer.Complete());
foreach (var mode in new[] { LazyThreadSafetyMode.None, LazyThreadSafetyMode.PublicationOnly, LazyThreadSafetyMode.ExecutionAndPublication })
{
    int calls = 0;
    var lazy = new Lazy<int>(() => ++calls == 1 ? throw new FormatException("once") : calls, mode);
    Try($"{mode}", () => _ = lazy.Value);
    Try($"{mode}", () => _ = lazy.Value);
}
Lazy<int> self = null; self = new(() => self.Value);
Try("self", () => _ = self.Value);
var result = Parallel.For(0, 10, new ParallelOptions { MaxDegreeOfParallelism = 1 }, (i, state) => { if (i == 4) state.Break(); });
Console.WriteLine($"{result.IsCompleted} {result.LowestBreakIteration}");
int total = 0;
Parallel.ForEach(Enumerable.Range(1, 10), () => 0, (n, _, sum) => sum + n, sum => Interlocked.Add(ref total, sum));
await Parallel.ForAsync(0, 4, async (i, token) => { await Task.Yield(); Interlocked.Increment(ref total); });
Console.WriteLine(total);
Try("for", () => Parallel.For(0, 1, i => throw new FormatException("body")));
Try("for token", () => Parallel.For(0, 1, new ParallelOptions { CancellationToken = new(true) }, i => { }));
