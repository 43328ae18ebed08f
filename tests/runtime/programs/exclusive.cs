// The exclusive scheduler, CancelAsync, ToBlockingEnumerable, and an async void exception with no context.
var pair = new ConcurrentExclusiveSchedulerPair();
var factory = new TaskFactory(pair.ExclusiveScheduler);
var gate = new TaskCompletionSource();
Task first = factory.StartNew(async () => { Console.WriteLine("a starts"); await gate.Task; Console.WriteLine("a ends"); }).Unwrap();
Task second = factory.StartNew(() => { Console.WriteLine("b starts"); gate.SetResult(); Console.WriteLine("b ends"); });
await Task.WhenAll(first, second);
pair.Complete();
await pair.Completion;
var cancel = new CancellationTokenSource();
cancel.Token.Register(() => Console.WriteLine($"callback on the pool: {Thread.CurrentThread.IsThreadPoolThread}"));
await cancel.CancelAsync();
foreach (int n in Count().ToBlockingEnumerable()) { Console.WriteLine(n); if (n == 2) break; }
Crash();
await Task.Delay(5000);
Console.WriteLine("never");

static async IAsyncEnumerable<int> Count()
{
    try { for (int i = 1; ; i++) { await Task.Yield(); yield return i; } }
    finally { Console.WriteLine("disposed"); }
}

static async void Crash() { await Task.Yield(); throw new FormatException(); }
