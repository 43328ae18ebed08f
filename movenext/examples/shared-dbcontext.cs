// One DbContext cannot run two queries at once.
app.MapGet("/dashboard", async (ShopDbContext db) =>
{
    var orders = db.Orders.CountAsync();
    var customers = db.Customers.CountAsync();
    return Results.Ok(new { Orders = await orders, Customers = await customers });
});
