// Each query is awaited before the next one starts.
app.MapGet("/dashboard", async (ShopDbContext db) =>
{
    var orders = await db.Orders.CountAsync();
    var customers = await db.Customers.CountAsync();
    return Results.Ok(new { Orders = orders, Customers = customers });
});
