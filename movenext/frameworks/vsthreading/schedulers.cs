using System.Runtime.CompilerServices;

namespace Microsoft.VisualStudio.Threading
{
    public static class AwaitExtensions
    {
        public static TaskSchedulerAwaiter GetAwaiter(this TaskScheduler scheduler) => new(scheduler);
    }

    /// `await TaskScheduler.Default` goes on in the pool, at once if it is there already.
    public readonly struct TaskSchedulerAwaiter(TaskScheduler scheduler) : INotifyCompletion
    {
        public bool IsCompleted =>
            scheduler == TaskScheduler.Default ? Thread.CurrentThread.IsThreadPoolThread : scheduler == TaskScheduler.Current;

        public void GetResult() { }

        public void OnCompleted(Action continuation) =>
            Task.Factory.StartNew(continuation, CancellationToken.None, TaskCreationOptions.None, scheduler);
    }
}
