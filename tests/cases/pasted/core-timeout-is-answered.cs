app.MapGet("/forecast", async (HttpContext http) =>
{
    await Task.Delay(4000, http.RequestAborted);
    return "sunny";
}).WithRequestTimeout(TimeSpan.FromMilliseconds(500));
