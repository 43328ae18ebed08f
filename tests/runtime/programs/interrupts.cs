using System.Collections.Concurrent;
using static Show;

var o = new object();
void Try(string n, Action a)
{
    var t = new Thread(() =>
        {
            Attempt(n, a);
            Thread.Sleep(1);
        });
    t.Start();
    Thread.Sleep(200);
    t.Interrupt();
    t.Join();
}
Try("sleep", () => Thread.Sleep(-1));
Try("wait",
    () =>
    {
        lock (o)
        {
            try
            {
                Monitor.Wait(o);
            }
            finally
            {
                Print(Monitor.IsEntered(o));
            }
        }
    });
lock (o) Try("lock",
    () =>
    {
        lock (o)
        {
        }
    });
var s = new SemaphoreSlim(0);
Try("sem", () => s.Wait());
s.Release();
Print(s.CurrentCount);
var e = new AutoResetEvent(false);
Try("event", () => e.WaitOne());
e.Set();
Print(e.WaitOne(0));
Try("task", () => Task.Delay(-1).Wait());
var me = Thread.CurrentThread;
Try("join", () => me.Join());
Try("take", () => new BlockingCollection<int>().Take());
me.Interrupt();
Print("pending");
Attempt("self", () => Thread.Sleep(0));
Attempt("after", () => Thread.Sleep(1));
