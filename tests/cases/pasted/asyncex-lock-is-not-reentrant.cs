private readonly AsyncLock mutex = new AsyncLock();

public async Task SaveAsync()
{
    using (await mutex.LockAsync())
        await FlushAsync();
}

private async Task FlushAsync()
{
    using (await mutex.LockAsync())
        await Task.Delay(10);
}
