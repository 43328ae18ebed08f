// A user's single-thread scheduler, a user's ValueTask source, and an exception that escapes a thread.
using System.Collections.Concurrent;
using System.Threading.Tasks.Sources;

var scheduler = new OneThread();
await Task.Factory.StartNew(async () =>
{
    Console.WriteLine(Thread.CurrentThread.Name);
    await Task.Delay(200);
    Console.WriteLine(Thread.CurrentThread.Name);
    await Task.Yield();
    Console.WriteLine(Task.Factory.StartNew(() => Thread.CurrentThread.Name).Result);
}, CancellationToken.None, TaskCreationOptions.None, scheduler).Unwrap();

var source = new Source();
ValueTask<int> first = source.Next();
Task<int> reader = Read(first);
source.Set(5);
Console.WriteLine($"{reader.Status} {reader.Result}");
source.Next();
try { await first; } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }

var thread = new Thread(() => { try { throw new FormatException(); } finally { Console.WriteLine("finally"); } });
thread.Start();
thread.Join();
Console.WriteLine("never");

static async Task<int> Read(ValueTask<int> pending) => await pending;

class Source : IValueTaskSource<int>
{
    ManualResetValueTaskSourceCore<int> core;
    public ValueTask<int> Next() { core.Reset(); return new(this, core.Version); }
    public void Set(int value) => core.SetResult(value);
    public int GetResult(short token) => core.GetResult(token);
    public ValueTaskSourceStatus GetStatus(short token) => core.GetStatus(token);
    public void OnCompleted(Action<object> next, object state, short token, ValueTaskSourceOnCompletedFlags flags) =>
        core.OnCompleted(next, state, token, flags);
}

class OneThread : TaskScheduler
{
    readonly BlockingCollection<Task> tasks = new();
    readonly Thread thread;

    public OneThread()
    {
        thread = new Thread(() => { foreach (Task task in tasks.GetConsumingEnumerable()) TryExecuteTask(task); });
        thread.Name = "mine";
        thread.IsBackground = true;
        thread.Start();
    }

    protected override void QueueTask(Task task) => tasks.Add(task);
    protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => Thread.CurrentThread == thread && TryExecuteTask(task);
    protected override IEnumerable<Task> GetScheduledTasks() => tasks;
}
