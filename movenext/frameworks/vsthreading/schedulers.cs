using System.Runtime.CompilerServices;

namespace Microsoft.VisualStudio.Threading
{
    public static class AwaitExtensions
    {
        public static TaskSchedulerAwaiter GetAwaiter(this TaskScheduler scheduler) => new(scheduler, false);
        public static TaskSchedulerAwaitable SwitchTo(this TaskScheduler scheduler, bool alwaysYield = false) => new(scheduler, alwaysYield);
    }

    public readonly struct TaskSchedulerAwaitable(TaskScheduler scheduler, bool alwaysYield)
    {
        public TaskSchedulerAwaiter GetAwaiter() => new(scheduler, alwaysYield);
    }

    /// `await TaskScheduler.Default` goes on in the pool, at once if it is there already.
    public readonly struct TaskSchedulerAwaiter(TaskScheduler scheduler, bool alwaysYield) : INotifyCompletion
    {
        public bool IsCompleted => !alwaysYield &&
            (scheduler == TaskScheduler.Default ? Thread.CurrentThread.IsThreadPoolThread : scheduler == TaskScheduler.Current);

        public void GetResult() { }

        public void OnCompleted(Action continuation)
        {
            if (scheduler == TaskScheduler.Default)
                ThreadPool.QueueUserWorkItem(_ => continuation());
            else
                Task.Factory.StartNew(continuation, CancellationToken.None, TaskCreationOptions.None, scheduler);
        }
    }
}
