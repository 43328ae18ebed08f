"""Threads, locks, signals, channels, timers and parallel loops."""

TYPES: dict[str, str] = {
    "timeouts": "Timeout",
    "threads": "Thread ThreadStart ParameterizedThreadStart ThreadState ThreadPriority ApartmentState "
    "ThreadStateException SpinWait",
    "pool": "ThreadPool WaitCallback IThreadPoolWorkItem",
    "locks": "Monitor Lock SpinLock",
    "reader_writer": "ReaderWriterLockSlim LockRecursionPolicy LockRecursionException",
    "handles": "WaitHandle EventWaitHandle EventResetMode ManualResetEvent AutoResetEvent Mutex Semaphore "
    "AbandonedMutexException",
    "registered_waits": "RegisteredWaitHandle WaitOrTimerCallback",
    "signals": "ManualResetEventSlim CountdownEvent Barrier BarrierPostPhaseException",
    "atomics": "Interlocked Volatile",
    "lazy": "Lazy LazyThreadSafetyMode LazyInitializer ThreadLocal",
    "semaphores": "SemaphoreSlim",
    "blocking_collection": "BlockingCollection",
    "channel_buffer": "ChannelClosedException",
    "channels": "Channel ChannelReader ChannelWriter ChannelOptions BoundedChannelOptions UnboundedChannelOptions "
    "BoundedChannelFullMode",
    "partitioners": "Partitioner OrderablePartitioner EnumerablePartitionerOptions",
    "parallel": "ParallelOptions ParallelLoopState ParallelLoopResult",
    "parallel_async": "Parallel",
    "async_operations": "AsyncOperation AsyncOperationManager AsyncCompletedEventArgs ProgressChangedEventArgs",
    "background_worker": "BackgroundWorker CancelEventArgs DoWorkEventArgs DoWorkEventHandler "
    "ProgressChangedEventHandler RunWorkerCompletedEventArgs RunWorkerCompletedEventHandler",
    "timers": "Timer TimerCallback PeriodicTimer ElapsedEventArgs ElapsedEventHandler",
}
"""Each module of this package, and the names of the types that importing it declares."""

EXTENSION_CLASSES: tuple[str, ...] = ()
