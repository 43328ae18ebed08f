// Two transfers take the same two locks in opposite orders.
var checking = new SemaphoreSlim(1, 1);
var savings = new SemaphoreSlim(1, 1);

await Task.WhenAll(TransferAsync(checking, savings), TransferAsync(savings, checking));

static async Task TransferAsync(SemaphoreSlim first, SemaphoreSlim second)
{
    await first.WaitAsync();
    try
    {
        await Task.Delay(100);
        await second.WaitAsync();
        try { Console.WriteLine("transferred"); }
        finally { second.Release(); }
    }
    finally { first.Release(); }
}
