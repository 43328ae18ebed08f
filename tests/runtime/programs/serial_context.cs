// A user's context that chains its callbacks deadlocks on .Result while the pool is idle.
var context = new Serial();
var done = new ManualResetEventSlim();
context.Post(async _ =>
{
    Console.WriteLine(await Load());
    Console.WriteLine(Load().Result);
    done.Set();
}, null);
done.Wait();

static async Task<bool> Load() { await Task.Delay(300); return SynchronizationContext.Current is Serial; }

class Serial : SynchronizationContext
{
    readonly object gate = new();
    Task last = Task.CompletedTask;

    public override void Post(SendOrPostCallback callback, object state)
    {
        lock (gate)
            last = last.ContinueWith(_ =>
            {
                SetSynchronizationContext(this);
                try { callback(state); } finally { SetSynchronizationContext(null); }
            }, TaskScheduler.Default);
    }
}
