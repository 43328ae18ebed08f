public class Worker : BackgroundService
{
    readonly SemaphoreSlim _gate = new(1, 1);
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        await StepAsync(true, stoppingToken);
        await StepAsync(false, stoppingToken);
    }
    async Task StepAsync(bool skip, CancellationToken ct)
    {
        await _gate.WaitAsync(ct);
        if (skip) return;
        await Task.Delay(10, ct);
        _gate.Release();
    }
}
