private readonly SemaphoreSlim _one = new(1, 1);
public Task BothAsync() => Task.WhenAll(UseAsync(), UseAsync());
private async Task UseAsync()
{
    _one.Wait();
    try { await Task.Delay(100); }
    finally { _one.Release(); }
}
