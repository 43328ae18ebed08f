using static Show;

var gate = new ManualResetEventSlim();
var p = Task.Factory.StartNew(() =>
    {
        Task.Factory.StartNew(
            () =>
            {
                gate.Wait();
                Task.Factory.StartNew(() => throw new FormatException("g"), TaskCreationOptions.AttachedToParent);
                throw new ArgumentException("c");
            },
            TaskCreationOptions.AttachedToParent);
        return 3;
    });
Thread.Sleep(400);
Print(p.Status);
gate.Set();
try
{
    p.Wait();
}
catch (AggregateException e)
{
    Print(Describe(e));
    Print(Describe(e.Flatten()));
    Print(e.Message);
    Print(e.Flatten().Message);
    Print(Describe(e.GetBaseException()));
}
var q = Task.Factory.StartNew(() =>
    {
        var c = Task.Factory.StartNew(() => throw new FormatException("seen"), TaskCreationOptions.AttachedToParent);
        try
        {
            c.Wait();
        }
        catch
        {
        }
    });
Attempt("observed", () => q.Wait());
var s = new CancellationTokenSource();
var r = Task.Factory.StartNew(() =>
    {
        Task.Factory.StartNew(
            () =>
            {
                s.Cancel();
                s.Token.ThrowIfCancellationRequested();
            },
            s.Token, TaskCreationOptions.AttachedToParent, TaskScheduler.Default);
    });
Attempt("canceled child", () => r.Wait());
Print(r.Status);
TaskCompletionSource tcs = null;
var u = Task.Factory.StartNew(() =>
    { tcs = new TaskCompletionSource(TaskCreationOptions.AttachedToParent); });
Thread.Sleep(300);
Print(u.Status);
tcs.SetResult();
u.Wait();
Print(u.Status);
