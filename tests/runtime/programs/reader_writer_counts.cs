using static Show;

var l = new ReaderWriterLockSlim();
l.EnterReadLock();
Attempt("rec", () => l.EnterReadLock());
Attempt("up", () => l.EnterWriteLock());
var w = new Thread(() =>
    {
        l.EnterWriteLock();
        Print("writer");
        l.ExitWriteLock();
    });
w.Start();
Thread.Sleep(300);
Print(l.WaitingWriteCount);
var r = new Thread(() => Print(l.TryEnterReadLock(30)));
r.Start();
r.Join();
Print(l.RecursiveReadCount);
l.ExitReadLock();
w.Join();
l.EnterWriteLock();
await Task.Delay(20);
Attempt("exit", () => l.ExitWriteLock());
