app.MapGet("/sync", async (IServiceScopeFactory scopes) =>
{
    Task<int> saving;
    using (var scope = scopes.CreateScope())
    {
        saving = scope.ServiceProvider.GetRequiredService<ShopDbContext>().SaveChangesAsync();
    }
    return await saving;
});
