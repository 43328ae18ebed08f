// Each attempt gets its own timeout, and a pause that holds no thread.
for (var attempt = 1; attempt <= 3; attempt++)
{
    using var timeout = new CancellationTokenSource(TimeSpan.FromMilliseconds(300));
    try
    {
        Console.WriteLine(await PingAsync(attempt, timeout.Token));
        break;
    }
    catch (OperationCanceledException)
    {
        Console.WriteLine($"attempt {attempt} timed out");
        await Task.Delay(100 * attempt);
    }
}

static async Task<string> PingAsync(int attempt, CancellationToken token)
{
    await Task.Delay(attempt < 3 ? 1000 : 50, token);
    return "pong";
}
