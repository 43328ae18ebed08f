// Awaiting a task that has already finished does not suspend.
private string cached;

public async Task ShowTwiceAsync()
{
    Console.WriteLine(await GetForecastAsync());
    Console.WriteLine(await GetForecastAsync());
}

private async Task<string> GetForecastAsync()
{
    if (cached == null)
    {
        await Task.Delay(100);
        cached = "light rain";
    }
    return cached;
}
