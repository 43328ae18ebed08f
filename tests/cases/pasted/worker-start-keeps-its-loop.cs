public class Poller : IHostedService
{
    private readonly CancellationTokenSource stopping = new();
    private Task loop;

    public Task StartAsync(CancellationToken cancellationToken)
    {
        loop = PollAsync(stopping.Token);
        return Task.CompletedTask;
    }

    public async Task StopAsync(CancellationToken cancellationToken)
    {
        stopping.Cancel();
        try { await loop; } catch (OperationCanceledException) { }
    }

    private static async Task PollAsync(CancellationToken token)
    {
        while (true) await Task.Delay(1000, token);
    }
}
