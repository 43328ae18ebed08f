// Once a semaphore is disposed, whoever is then its oldest waiter cannot give up.
var gate = new SemaphoreSlim(0);
var stop = new CancellationTokenSource();
Task[] waits = [gate.WaitAsync(600), gate.WaitAsync(stop.Token), gate.WaitAsync(1000)];
gate.Dispose();
stop.Cancel();
await Task.Delay(1800);
Console.WriteLine(string.Join(" ", waits.Select(wait => wait.Status)));

var ticked = new ManualResetEventSlim();
var quiet = new ManualResetEvent(false);
var timer = new Timer(_ => { ticked.Set(); Thread.Sleep(700); }, null, 0, Timeout.Infinite);
ticked.Wait();
Console.WriteLine($"{timer.Dispose(quiet)} {quiet.WaitOne(0)} {quiet.WaitOne()} {timer.Dispose(quiet)}");
