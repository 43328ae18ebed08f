// With the token passed on, both calls stop when the client leaves.
app.MapGet("/orders/{id}", async (int id, ShopDbContext db, HttpClient http, CancellationToken token) =>
{
    var order = await db.Orders.SingleAsync(o => o.Id == id, token);
    var tracking = await http.GetStringAsync($"parcels/{order.ParcelId}", token);
    return Results.Ok(new { order, tracking });
});
