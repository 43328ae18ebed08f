Mutex Abandoned()
{
    var mutex = new Mutex();
    var owner = new Thread(() => mutex.WaitOne());
    owner.Start();
    owner.Join();
    return mutex;
}

void Try(Action wait)
{
    try { wait(); }
    catch (AbandonedMutexException e) { Console.WriteLine($"{e.MutexIndex} {e.Mutex != null}"); }
}

Try(() => Abandoned().WaitOne());
Try(() => WaitHandle.WaitAny([new ManualResetEvent(false), Abandoned()]));
Try(() => WaitHandle.WaitAll([new ManualResetEvent(true), Abandoned()]));
