var gate = new object();
var items = new Queue<int>();
var consumer = new Thread(() =>
{
    lock (gate) lock (gate)
    {
        while (items.Count == 0) Monitor.Wait(gate);
        Console.WriteLine($"took {items.Dequeue()}, still entered {Monitor.IsEntered(gate)}");
    }
});
Console.WriteLine(consumer.ThreadState);
consumer.Start();
Thread.Sleep(300);
lock (gate) { items.Enqueue(1); Monitor.Pulse(gate); }
consumer.Join();
Console.WriteLine($"{consumer.ThreadState} {consumer.IsAlive}");
lock (gate) Console.WriteLine(Monitor.Wait(gate, 10));
Try(() => Monitor.Pulse(gate));
Try(() => Monitor.Enter(null));
Try(consumer.Start);
Try(() => Thread.Sleep(-2));
Try(new Lock().Exit);
Try(new Mutex().ReleaseMutex);
var rw = new ReaderWriterLockSlim();
rw.EnterReadLock();
Console.WriteLine($"{Elsewhere(() => rw.TryEnterWriteLock(10))} {rw.IsReadLockHeld}");
Try(rw.EnterReadLock);
Try(rw.EnterWriteLock);
rw.ExitReadLock();
Try(rw.ExitWriteLock);
rw.EnterUpgradeableReadLock();
rw.EnterWriteLock();
Console.WriteLine(Elsewhere(() => rw.TryEnterReadLock(0)));

static bool Elsewhere(Func<bool> test) { bool result = false; var thread = new Thread(() => result = test()); thread.Start(); thread.Join(); return result; }
static void Try(Action action)
{
    try { action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
