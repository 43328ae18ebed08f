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

static class Show
{
    public static void Print(object o) => Console.WriteLine(o);
    public static string Describe(Exception e) => e is AggregateException a
        ? "Agg[" + string.Join(",", a.InnerExceptions.Select(Describe)) + "]"
        : e.GetType().Name + ":" + e.Message;
    public static void Attempt(string n, Action a)
    {
        try
        {
            a();
            Print(n + " ok");
        }
        catch (Exception e)
        {
            Print(n + " " + Describe(e));
        }
    }
}
