app.MapGet("/forecast", async (CancellationToken token) =>
{
    await Task.Delay(4000, token);
    return "sunny";
}).WithRequestTimeout(TimeSpan.FromMilliseconds(500));
