public class Worker : BackgroundService
{
    private readonly Channel<int> _jobs = Channel.CreateUnbounded<int>();
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        await foreach (var job in _jobs.Reader.ReadAllAsync(stoppingToken))
            Console.WriteLine(job);
    }
}
