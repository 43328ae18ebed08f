using System.ComponentModel;
using static Show;

var w = new W2();
var done = new ManualResetEventSlim();
var l = new AsyncLocal<string> { Value = "flows" };
w.DoWork += (s, e) =>
{
    Print(l.Value + (e.Argument == null));
    e.Cancel = true;
    throw new FormatException("f");
};
w.RunWorkerCompleted += (s, e) =>
{
    Print(e.Cancelled + e.Error.Message);
    try
    {
        _ = e.Result;
    }
    catch (System.Reflection.TargetInvocationException x)
    {
        Print(x.InnerException.Message);
    }
    done.Set();
};
w.RunWorkerAsync();
done.Wait();
var a = new ProgressChangedEventArgs(5, "s");
Print(a.ProgressPercentage + "" + a.UserState);
var b = new RunWorkerCompletedEventArgs(3, null, false);
Print(b.Result);
Print(new DoWorkEventArgs(1).Argument);
Print(new CancelEventArgs(true).Cancel);
Attempt("mine", () => _ = new Mine(true).Value);
Print(new Mine(false).Value);
class W2 : BackgroundWorker
{
    protected override void OnDoWork(DoWorkEventArgs e)
    {
        Print("on");
        base.OnDoWork(e);
    }
}
class Mine(bool c) : AsyncCompletedEventArgs
(null, c, null)
{
    public int Value
    {
        get {
            RaiseExceptionIfNecessary();
            return 4;
        }
    }
}
