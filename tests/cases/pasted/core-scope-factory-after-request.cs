app.MapGet("/sync", (IServiceScopeFactory scopes) =>
{
    _ = Task.Run(async () =>
    {
        await Task.Delay(1000);
        using var scope = scopes.CreateScope();
        var db = scope.ServiceProvider.GetRequiredService<ShopDbContext>();
        await db.SaveChangesAsync();
        Console.WriteLine("saved");
    });
    return Results.Accepted();
});
