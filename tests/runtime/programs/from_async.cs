using System.Runtime.CompilerServices;
using static Show;

var d = new Dev();
Print(await Task.Factory.FromAsync(d.BeginRead, d.EndRead, 4, null));
Print(await Task<int>.Factory.FromAsync(d.BeginRead(5, null, null), d.EndRead));
var t = Task<int>.Factory.FromAsync(d.BeginRead, d.EndRead, -1, "st");
Print(t.AsyncState);
await AttemptAsync("neg", () => t);
Print(t.Status);
Attempt("begin throws", () => Task<int>.Factory.FromAsync(d.BeginRead, d.EndRead, 0, null));
await AttemptAsync("oce",
    () => t = Task<int>.Factory.FromAsync(
        (cb, s) => d.BeginRead(1, cb, s), ar => throw new OperationCanceledException(), null));
Print(t.Status);
await Task.Factory.FromAsync((cb, s) => d.BeginRead(1, cb, s),
    ar =>
    { Print("end " + ar.IsCompleted + ar.CompletedSynchronously + Where); },
    null);
IAsyncResult r = Task.Delay(30);
Print(r.AsyncWaitHandle.WaitOne());
Print(r.IsCompleted);
class Dev
{
    public IAsyncResult BeginRead(int n, AsyncCallback cb, object s)
    {
        if (n == 0)
            throw new ArgumentException("zero");
        var t = new TaskCompletionSource<int>(s);
        Task.Delay(50).ContinueWith(
            _ =>
            {
                if (n < 0)
                    t.SetException(new FormatException("neg"));
                else
                    t.SetResult(n * 2);
                cb?.Invoke(t.Task);
            });
        return t.Task;
    }
    public int EndRead(IAsyncResult r) => ((Task<int>)r).GetAwaiter().GetResult();
}
