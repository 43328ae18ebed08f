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
