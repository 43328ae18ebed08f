static async Task<bool> WaitOneAsync(WaitHandle handle, TimeSpan timeout)
{
    var done = new TaskCompletionSource<bool>();
    RegisteredWaitHandle wait = ThreadPool.RegisterWaitForSingleObject(
        handle, (state, timedOut) => ((TaskCompletionSource<bool>)state).SetResult(!timedOut), done, timeout, executeOnlyOnce: true);
    try { return await done.Task; }
    finally { wait.Unregister(null); }
}

var signal = new AutoResetEvent(true);
Console.WriteLine(await WaitOneAsync(signal, Timeout.InfiniteTimeSpan));
Console.WriteLine(await WaitOneAsync(signal, TimeSpan.FromMilliseconds(50)));
Console.WriteLine(await WaitOneAsync(signal, TimeSpan.Zero));
Console.WriteLine(await WaitOneAsync(new CancellationTokenSource(100).Token.WaitHandle, TimeSpan.FromMinutes(1)));

var local = new AsyncLocal<string> { Value = "flows" };
var permits = new Semaphore(2, 5);
var seen = new CountdownEvent(3);
string where = "";
var repeating = ThreadPool.RegisterWaitForSingleObject(
    permits, (_, _) => { where = $"{local.Value} {Thread.CurrentThread.IsThreadPoolThread}"; seen.Signal(); }, null, -1, false);
permits.Release();
seen.Wait();
var ended = new ManualResetEvent(false);
Console.WriteLine($"{where} {repeating.Unregister(ended)} {ended.WaitOne()} {repeating.Unregister(null)}");
permits.Release();
Console.WriteLine(permits.WaitOne(100));
