app.MapPost("/hooks", async (HttpRequest request) =>
{
    using var reader = new StreamReader(request.Body);
    var text = await reader.ReadToEndAsync();
    return Results.Ok(text.Length);
});
