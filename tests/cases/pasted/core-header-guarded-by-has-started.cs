public class TimingMiddleware(RequestDelegate next)
{
    public async Task InvokeAsync(HttpContext context)
    {
        await next(context);
        if (!context.Response.HasStarted)
            context.Response.Headers.Append("X-Done", "yes");
    }
}
