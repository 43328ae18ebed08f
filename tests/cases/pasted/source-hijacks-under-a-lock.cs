var gate = new object();
var ready = new TaskCompletionSource();
var consumer = Task.Run(async () =>
{
    await ready.Task;
    Task.Run(() => { lock (gate) { } }).Wait(Timeout.Infinite, new CancellationTokenSource().Token);
});
await Task.Delay(50);
lock (gate) ready.SetResult();
await consumer;
