using static Show;

var s = new SemaphoreSlim(1, 2);
Print(s.Release());
Attempt("full", () => s.Release());
Attempt("zero", () => s.Release(0));
Attempt("ctor", () => new SemaphoreSlim(3, 2));
Attempt("ctor2", () => new SemaphoreSlim(0, 0));
Print(s.AvailableWaitHandle.WaitOne(0));
s.Wait();
s.Wait();
Print(s.AvailableWaitHandle.WaitOne(0));
var a = s.WaitAsync();
var b = s.WaitAsync(5000);
Print(s.Release(2));
Print(s.CurrentCount);
await a;
Print(await b);
Print(s.WaitAsync(0).Result);
Print(s.WaitAsync(new CancellationToken(true)).Status);
Task.Run(async () =>
    {
        await Task.Delay(100);
        s.Release();
    });
Print(WaitHandle.WaitAny(new[] { new ManualResetEvent(false), s.AvailableWaitHandle }));
Print(s.CurrentCount);
s.Dispose();
Attempt("disposed", () => s.WaitAsync());
Print(s.CurrentCount);
