public class Queue : BackgroundService
{
    private readonly Channel<Func<CancellationToken, ValueTask>> _q = Channel.CreateBounded<Func<CancellationToken, ValueTask>>(100);
    public ValueTask EnqueueAsync(Func<CancellationToken, ValueTask> work) => _q.Writer.WriteAsync(work);
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        await foreach (var work in _q.Reader.ReadAllAsync(stoppingToken))
        {
            try { await work(stoppingToken); } catch (Exception e) { _log.LogError(e, "x"); }
        }
    }
}
