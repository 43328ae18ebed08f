var one = new SemaphoreSlim(1, 1);
await UseAsync();
await UseAsync();
async Task UseAsync() { await one.WaitAsync(); await Task.Delay(10); }
