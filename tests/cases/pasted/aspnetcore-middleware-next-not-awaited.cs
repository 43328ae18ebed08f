public class TimingMiddleware(RequestDelegate next, ILogger<TimingMiddleware> logger)
{
    public async Task InvokeAsync(HttpContext context)
    {
        var sw = Stopwatch.StartNew();
        next(context);
        logger.LogInformation("took {Ms}", sw.ElapsedMilliseconds);
    }
}
