"""Nito.AsyncEx."""

from movenext.frameworks.framework import Framework


class AsyncEx(Framework):
    models = {
        "context": "AsyncContext",
        "asyncex.cs": """AsyncLock AsyncSemaphore AsyncLazy AsyncManualResetEvent AsyncAutoResetEvent
        AwaitableDisposable SynchronousTaskExtensions .WaitAndUnwrapException""",
    }
