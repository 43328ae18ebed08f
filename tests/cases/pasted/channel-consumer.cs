public class Consumer(ChannelReader<Job> reader) : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken ct)
    {
        await foreach (var job in reader.ReadAllAsync(ct)) await job.RunAsync(ct);
    }
}
