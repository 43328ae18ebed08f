var go = new ManualResetEventSlim();
Task second = Task.Run(new Action(() => { go.Wait(); throw new TimeoutException(); }));
Task first = second.ContinueWith(_ => throw new ArgumentException());
go.Set();
await Task.WhenAll(first, second);
// results: ArgumentException | TimeoutException
