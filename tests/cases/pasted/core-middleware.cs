public class TimingMiddleware
{
    private readonly RequestDelegate _next;
    public TimingMiddleware(RequestDelegate next) => _next = next;
    public async Task InvokeAsync(HttpContext context, ILogger<TimingMiddleware> logger)
    {
        var watch = Stopwatch.StartNew();
        await _next(context);
        await context.Response.WriteAsync($"{watch.ElapsedMilliseconds}");
        logger.LogInformation("{Path} done", context.Request.Path);
    }
}
