var signal = new AutoResetEvent(false);
var done = new TaskCompletionSource<bool>();
ThreadPool.RegisterWaitForSingleObject(signal, (_, timedOut) => done.SetResult(timedOut), null, 10, true);
signal.Set();
Console.Write(await done.Task ? "timeout" : "signal");
Console.Write(signal.WaitOne(0) ? ", still set" : "");
// results: signal | timeout, still set
