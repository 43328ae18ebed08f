app.MapGet("/sync", (IServiceProvider services) =>
{
    _ = Task.Run(async () =>
    {
        await Task.Delay(2000);
        using var scope = services.CreateScope();
        Console.WriteLine("scoped");
    });
    return Results.Accepted();
});
