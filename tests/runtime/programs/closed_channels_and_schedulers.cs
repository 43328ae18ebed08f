using System.Collections.Concurrent;
using System.Threading.Channels;
using static Show;

var e = Channel.CreateUnbounded<int>();
e.Writer.Complete(new OperationCanceledException("mine"));
await AttemptAsync("wait", async () => await e.Reader.WaitToReadAsync());
await AttemptAsync("write", async () => await e.Writer.WriteAsync(1));
await AttemptAsync("comp", () => e.Reader.Completion);
Print(e.Reader.ReadAsync().IsCanceled);
var f = Channel.CreateBounded<int>(1);
var r = f.Reader.ReadAsync();
f.Writer.Complete(new OperationCanceledException("mine"));
await AttemptAsync("pending", async () => await r);
await AttemptAsync("read", async () => await f.Reader.ReadAsync());
await AttemptAsync("write", async () => await f.Writer.WriteAsync(1));
var pair = new ConcurrentExclusiveSchedulerPair();
pair.Complete();
var t = new Task(() =>
    {});
try
{
    t.Start(pair.ExclusiveScheduler);
}
catch (TaskSchedulerException x)
{
    Print(Describe(x.InnerException));
}
Print(t.Status);
Print(Describe(t.Exception));
var k = Task.CompletedTask.ContinueWith(
    _ =>
    {},
    new Bad());
Print(k.Status);
Print(Describe(k.Exception));
class Bad : TaskScheduler
{
    protected override void QueueTask(Task t) => throw new FormatException("q");
    protected override bool TryExecuteTaskInline(Task t, bool b) => false;
    protected override IEnumerable<Task> GetScheduledTasks() => null;
}
