// Right code that holds no thread still queues for connections: try `movenext load --requests 2000`.
app.MapGet("/products", async (ShopDbContext db, CancellationToken token) =>
{
    var products = await db.Products.ToListAsync(token);
    return Results.Ok(products);
});
