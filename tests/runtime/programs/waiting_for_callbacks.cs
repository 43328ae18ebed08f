// Disposing waits for a callback that another thread is in. Unregistering does not.
foreach (string how in new[] { "Dispose", "DisposeAsync", "Unregister", "linked" })
{
    using var stop = new CancellationTokenSource();
    var linked = CancellationTokenSource.CreateLinkedTokenSource(stop.Token);
    var entered = new ManualResetEventSlim();
    bool hasReturned = false;
    var registration = linked.Token.Register(() => { entered.Set(); Thread.Sleep(700); hasReturned = true; });
    var canceling = Task.Run(stop.Cancel);
    entered.Wait();
    if (how == "Dispose") registration.Dispose();
    if (how == "DisposeAsync") await registration.DisposeAsync();
    if (how == "Unregister") registration.Unregister();
    if (how == "linked") linked.Dispose();
    Console.WriteLine($"{how} {hasReturned}");
    await canceling;
}
var source = new CancellationTokenSource();
CancellationTokenRegistration own = default;
own = source.Token.Register(() => { own.Dispose(); Console.WriteLine("disposed of itself"); });
source.Cancel();

// A timer's DisposeAsync waits for its callback too.
var ticked = new ManualResetEventSlim();
bool hasTicked = false;
var timer = new Timer(_ => { ticked.Set(); Thread.Sleep(700); hasTicked = true; }, null, 0, Timeout.Infinite);
ticked.Wait();
await timer.DisposeAsync();
Console.WriteLine($"timer {hasTicked}");
