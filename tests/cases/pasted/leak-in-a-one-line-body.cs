SemaphoreSlim gate = new(1);
async Task SaveAsync() { await gate.WaitAsync(); await store.WriteAsync(); gate.Release(); }
