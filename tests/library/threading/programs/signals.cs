var auto = new AutoResetEvent(true);
var manual = new ManualResetEvent(false);
Console.WriteLine($"{WaitHandle.WaitAll(new WaitHandle[] { auto, manual }, 10)} {WaitHandle.WaitAny(new WaitHandle[] { manual, auto })} {auto.WaitOne(0)}");
var countdown = new CountdownEvent(2);
for (int i = 0; i < 2; i++) ThreadPool.QueueUserWorkItem(_ => countdown.Signal());
countdown.Wait();
Try(() => countdown.Signal());
Try(countdown.AddCount);
var barrier = new Barrier(2, b => Console.WriteLine($"phase {b.CurrentPhaseNumber}"));
var other = Task.Run(() => { barrier.SignalAndWait(); barrier.SignalAndWait(); });
barrier.SignalAndWait();
barrier.SignalAndWait();
other.Wait();
var source = new CancellationTokenSource(50);
Try(() => new ManualResetEventSlim().Wait(source.Token));
Console.WriteLine(source.Token.WaitHandle.WaitOne());
var semaphore = new Semaphore(1, 1);
Console.WriteLine($"{semaphore.WaitOne(0)} {semaphore.WaitOne(0)} {semaphore.Release()}");
Try(() => semaphore.Release());
Try(() => new SemaphoreSlim(2, 1));
var slim = new SemaphoreSlim(0);
slim.Dispose();
Try(() => slim.Release());
int count = int.MaxValue;
string text = null;
Console.WriteLine($"{Interlocked.Increment(ref count)} {Interlocked.CompareExchange(ref count, 5, int.MinValue)} {Volatile.Read(ref count)}");
Console.WriteLine($"[{Interlocked.CompareExchange(ref text, "a", null)}] {Interlocked.Exchange(ref text, "b")}");
var local = new ThreadLocal<int>(() => 7);
local.Value++;
var thread = new Thread(() => Console.WriteLine(local.Value));
thread.Start();
thread.Join();
bool flag = false;
using var timer = new Timer(_ => Volatile.Write(ref flag, true), null, 20, Timeout.Infinite);
Console.WriteLine(SpinWait.SpinUntil(() => Volatile.Read(ref flag), 60_000));

static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
