static async Task Main()
{
    using var cts = new CancellationTokenSource();
    Console.CancelKeyPress += (s, e) => { e.Cancel = true; cts.Cancel(); };
    try
    {
        while (!cts.IsCancellationRequested)
        {
            await poller.PollAsync(cts.Token);
            await Task.Delay(5000, cts.Token);
        }
    }
    catch (OperationCanceledException) { }
}
