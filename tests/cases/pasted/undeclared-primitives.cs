await semaphore.WaitAsync(token);
try { await Task.Delay(delay, token); } finally { semaphore.Release(); }
_event.WaitOne();
Monitor.Enter(_lock); Monitor.Exit(_lock);
Interlocked.Increment(ref _count);
