public class Sender : BackgroundService
{
    readonly ConcurrentQueue<string> _items = new();
    readonly SemaphoreSlim _signal = new(0);
    public void Enqueue(string item) { _items.Enqueue(item); _signal.Release(); }
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        while (!stoppingToken.IsCancellationRequested)
        {
            await _signal.WaitAsync(stoppingToken);
            if (_items.TryDequeue(out var item)) await _mail.SendAsync(item, stoppingToken);
        }
    }
}
