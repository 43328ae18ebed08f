public class Sweeper : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        while (!stoppingToken.IsCancellationRequested)
        {
            await _bins.EmptyAsync(stoppingToken);
            await Task.Delay(1000, stoppingToken);
        }
    }
}
