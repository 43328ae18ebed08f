// Right code that holds no thread still queues for connections: try a load test of 2,000 requests.
app.MapGet("/products", async (ShopDbContext db, CancellationToken token) =>
{
    var products = await db.Products.ToListAsync(token);
    return Results.Ok(products);
});
