public class Importer : BackgroundService
{
    protected override async Task ExecuteAsync(CancellationToken stoppingToken)
    {
        await Task.Delay(200, stoppingToken);
        Console.WriteLine(int.Parse("none"));
    }
}
