app.MapGet("/raw", (HttpContext context) =>
{
    var bytes = System.Text.Encoding.UTF8.GetBytes("raw");
    context.Response.Body.Write(bytes, 0, bytes.Length);
});
