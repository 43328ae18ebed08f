app.MapPost("/hooks", (HttpContext context) =>
{
    context.Features.Get<Microsoft.AspNetCore.Http.Features.IHttpBodyControlFeature>().AllowSynchronousIO = true;
    using var reader = new StreamReader(context.Request.Body);
    return reader.ReadToEnd().Length;
});
