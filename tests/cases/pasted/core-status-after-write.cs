app.MapGet("/report", async (HttpContext context) =>
{
    await context.Response.WriteAsync("first line");
    await Task.Delay(100);
    context.Response.StatusCode = 500;
});
