// host: ui
using System.ComponentModel;
using static Show;

var op = AsyncOperationManager.CreateOperation("st");
Print(op.UserSuppliedState);
Print(op.SynchronizationContext == SynchronizationContext.Current);
Task.Run(() =>
    {
        Thread.Sleep(200);
        op.Post(s => Print(s + Where), "a");
        op.PostOperationCompleted(
            s =>
            {
                var e = (AsyncCompletedEventArgs)s;
                Print(e.Cancelled + " " + e.UserState + Where);
                Attempt("again",
                    () => op.Post(
                        _ =>
                        {},
                        null));
                Attempt("again", () => op.OperationCompleted());
            },
            new AsyncCompletedEventArgs(null, true, "u"));
    });
Print("main ends");

static class Show
{
    public static void Print(object o) => Console.WriteLine(o);
    public static string Describe(Exception e) => e is AggregateException a
        ? "Agg[" + string.Join(",", a.InnerExceptions.Select(Describe)) + "]"
        : e.GetType().Name + ":" + e.Message;
    public static void Attempt(string n, Action a)
    {
        try
        {
            a();
            Print(n + " ok");
        }
        catch (Exception e)
        {
            Print(n + " " + Describe(e));
        }
    }
    public static string Where => Thread.CurrentThread.IsThreadPoolThread ? "pool"
        : SynchronizationContext.Current != null                          ? "ui"
                                                                          : "other";
}
