"""Nito.AsyncEx."""

from movenext.frameworks.framework import Framework


class AsyncEx(Framework):
    models = {
        "asyncex.cs": """AsyncContext AsyncLock AsyncSemaphore AsyncLazy AsyncManualResetEvent AsyncAutoResetEvent
        AwaitableDisposable SynchronousTaskExtensions .WaitAndUnwrapException"""
    }
