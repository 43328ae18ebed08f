using static Show;

var t = Task<int>.Factory.FromAsync(
    (cb, s) =>
    {
        var r = new R();
        cb(r);
        Print("begun");
        return r;
    },
    r =>
    {
        Print("end");
        return 1;
    },
    null);
Print(t.Status);
var u = Task.Factory.FromAsync(new R(), r => Print("end " + Where));
await u;
class R : IAsyncResult
{
    public object AsyncState => null;
    public WaitHandle AsyncWaitHandle => new ManualResetEvent(true);
    public bool CompletedSynchronously => true;
    public bool IsCompleted => true;
}
