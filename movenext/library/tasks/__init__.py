"""Tasks, awaiters, builders, contexts and cancellation."""

TYPES: dict[str, str] = {
    "task": "Task TaskStatus",
    "declared": "IAsyncResult",
    "async_results": "AsyncCallback",
    "options": "TaskCreationOptions TaskContinuationOptions ConfigureAwaitOptions",
    "awaiters": "INotifyCompletion ICriticalNotifyCompletion TaskAwaiter ConfiguredTaskAwaitable YieldAwaitable "
    "ValueTaskAwaiter ConfiguredValueTaskAwaitable",
    "builders": "IAsyncStateMachine AsyncTaskMethodBuilder AsyncVoidMethodBuilder AsyncValueTaskMethodBuilder "
    "PoolingAsyncValueTaskMethodBuilder AsyncIteratorMethodBuilder",
    "value_task": "ValueTask",
    "sources": "IValueTaskSource ValueTaskSourceStatus ValueTaskSourceOnCompletedFlags ManualResetValueTaskSourceCore",
    "completion_source": "TaskCompletionSource",
    "factory": "TaskFactory TaskExtensions",
    "schedulers": "TaskScheduler ConcurrentExclusiveSchedulerPair UnobservedTaskExceptionEventArgs",
    "sequences": "IAsyncEnumerable IAsyncEnumerator IAsyncDisposable ConfiguredCancelableAsyncEnumerable "
    "ConfiguredAsyncDisposable TaskAsyncEnumerableExtensions",
    "cancellation": "CancellationToken CancellationTokenSource CancellationTokenRegistration",
    "contexts": "SynchronizationContext SendOrPostCallback",
    "flow": "ExecutionContext ContextCallback AsyncFlowControl AsyncLocal AsyncLocalValueChangedArgs",
    "progress": "IProgress Progress",
}
"""Each module of this package, and the names of the types that importing it declares."""

EXTENSION_CLASSES: tuple[str, ...] = ("TaskExtensions", "TaskAsyncEnumerableExtensions")
