app.Use(async (context, next) =>
{
    await next();
    context.Response.Headers.Append("X-Served-By", "north");
});
