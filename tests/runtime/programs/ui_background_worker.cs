// host: ui
using System.ComponentModel;
using static Show;

var w = new BackgroundWorker { WorkerReportsProgress = true, WorkerSupportsCancellation = true };
var done = new TaskCompletionSource();
w.DoWork += (s, e) =>
{
    Print("work " + Where + e.Argument + (s == w));
    for (int i = 1; i < 3; i++)
        ((BackgroundWorker)s).ReportProgress(i * 50, "u" + i);
    if (e.Argument is "throw")
        throw new FormatException("f");
    if (e.Argument is "cancel")
    {
        while (!w.CancellationPending)
            Thread.Sleep(10);
        e.Cancel = true;
    }
    e.Result = 7;
};
w.ProgressChanged += (s, e) => Print("progress " + e.ProgressPercentage + e.UserState + Where);
w.RunWorkerCompleted += (s, e) =>
{
    Print($"done {Where} {w.IsBusy} {w.CancellationPending} {e.Cancelled} {e.Error?.Message} {e.UserState}");
    Attempt("result", () => Print(e.Result));
    done.SetResult();
};
foreach (var arg in new[] { "ok", "throw", "cancel" })
{
    done = new(TaskCreationOptions.RunContinuationsAsynchronously);
    w.RunWorkerAsync(arg);
    Thread.Sleep(300);
    Print(w.IsBusy);
    Attempt("busy", () => w.RunWorkerAsync());
    if (arg == "cancel")
        w.CancelAsync();
    await done.Task;
}
var v = new BackgroundWorker();
Attempt("progress", () => v.ReportProgress(1));
Attempt("cancel", () => v.CancelAsync());
v.Dispose();
