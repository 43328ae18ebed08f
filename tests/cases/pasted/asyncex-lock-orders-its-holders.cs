var mutex = new AsyncLock();
var ready = new AsyncManualResetEvent();
var first = new AsyncLazy<int>(async () => { await ready.WaitAsync(); return 1; });
var total = 0;
var adding = Task.WhenAll(AddAsync(), AddAsync());
ready.Set();
await adding;
Console.Write(total);

async Task AddAsync()
{
    using (await mutex.LockAsync())
        total += await first;
}
