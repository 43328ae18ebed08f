public class TimingMiddleware(RequestDelegate next)
{
    public Task Invoke(HttpContext context)
    {
        context.Response.OnStarting(() =>
        {
            context.Response.Headers["X-Done"] = "yes";
            return Task.CompletedTask;
        });
        return next(context);
    }
}
