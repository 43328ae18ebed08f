using System.Runtime.CompilerServices;

namespace Nito.AsyncEx
{
    /// It is no IDisposable, so that `using (mutex.LockAsync())` without an await does not compile.
    public readonly struct AwaitableDisposable<T>
    {
        readonly Task<T> task;

        public AwaitableDisposable(Task<T> task) => this.task = task;
        public Task<T> AsTask() => task;
        public TaskAwaiter<T> GetAwaiter() => task.GetAwaiter();
        public ConfiguredTaskAwaitable<T> ConfigureAwait(bool continueOnCapturedContext) => task.ConfigureAwait(continueOnCapturedContext);
        public static implicit operator Task<T>(AwaitableDisposable<T> source) => source.task;
    }

    public class AsyncSemaphore
    {
        readonly SemaphoreSlim permits;

        public AsyncSemaphore(long initialCount) => permits = new SemaphoreSlim((int)initialCount);
        public long CurrentCount => permits.CurrentCount;
        public Task WaitAsync(CancellationToken cancellationToken = default) => permits.WaitAsync(cancellationToken);
        public void Wait(CancellationToken cancellationToken = default) => permits.Wait(cancellationToken);
        public void Release(long releaseCount = 1) => permits.Release((int)releaseCount);
        public AwaitableDisposable<IDisposable> LockAsync(CancellationToken cancellationToken = default) => new(Take(cancellationToken));

        public IDisposable Lock(CancellationToken cancellationToken = default)
        {
            permits.Wait(cancellationToken);
            return new Key(permits);
        }

        async Task<IDisposable> Take(CancellationToken cancellationToken)
        {
            await permits.WaitAsync(cancellationToken).ConfigureAwait(false);
            return new Key(permits);
        }
    }

    /// It is not reentrant.
    public sealed class AsyncLock
    {
        readonly AsyncSemaphore permit = new(1);

        public AwaitableDisposable<IDisposable> LockAsync(CancellationToken cancellationToken = default) => permit.LockAsync(cancellationToken);
        public IDisposable Lock(CancellationToken cancellationToken = default) => permit.Lock(cancellationToken);
    }

    internal sealed class Key(SemaphoreSlim permits) : IDisposable
    {
        int disposals;

        public void Dispose()
        {
            if (Interlocked.Increment(ref disposals) == 1) permits.Release();
        }
    }

    public sealed class AsyncManualResetEvent
    {
        TaskCompletionSource source = new(TaskCreationOptions.RunContinuationsAsynchronously);

        public AsyncManualResetEvent(bool set = false)
        {
            if (set) Set();
        }

        public bool IsSet => Volatile.Read(ref source).Task.IsCompleted;
        public void Set() => Volatile.Read(ref source).TrySetResult();
        public Task WaitAsync(CancellationToken cancellationToken = default) => Volatile.Read(ref source).Task.WaitAsync(cancellationToken);
        public void Wait(CancellationToken cancellationToken = default) => WaitAsync(cancellationToken).GetAwaiter().GetResult();

        public void Reset()
        {
            if (IsSet) Volatile.Write(ref source, new(TaskCreationOptions.RunContinuationsAsynchronously));
        }
    }

    public sealed class AsyncAutoResetEvent
    {
        readonly SemaphoreSlim signal;

        public AsyncAutoResetEvent(bool set = false) => signal = new SemaphoreSlim(set ? 1 : 0);
        public bool IsSet => signal.CurrentCount > 0;
        public Task WaitAsync(CancellationToken cancellationToken = default) => signal.WaitAsync(cancellationToken);
        public void Wait(CancellationToken cancellationToken = default) => signal.Wait(cancellationToken);

        public void Set()
        {
            lock (signal)
                if (!IsSet) signal.Release();
        }
    }

    /// The factory runs on the pool, once.
    public sealed class AsyncLazy<T>
    {
        readonly Lazy<Task<T>> task;

        public AsyncLazy(Func<Task<T>> factory) => task = new(() => System.Threading.Tasks.Task.Run(factory));
        public bool IsStarted => task.IsValueCreated;
        public Task<T> Task => task.Value;
        public void Start() => _ = task.Value;
        public TaskAwaiter<T> GetAwaiter() => task.Value.GetAwaiter();
        public ConfiguredTaskAwaitable<T> ConfigureAwait(bool continueOnCapturedContext) => task.Value.ConfigureAwait(continueOnCapturedContext);
    }

    public static class SynchronousTaskExtensions
    {
        public static void WaitAndUnwrapException(this Task task) => task.GetAwaiter().GetResult();
        public static T WaitAndUnwrapException<T>(this Task<T> task) => task.GetAwaiter().GetResult();
    }
}
