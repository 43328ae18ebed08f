// An endpoint with EF Core and HTTP, whose second call goes on after the client has left.
app.MapGet("/orders/{id}", async (int id, ShopDbContext db, HttpClient http, CancellationToken token) =>
{
    var order = await db.Orders.SingleAsync(o => o.Id == id, token);
    var tracking = await http.GetStringAsync($"parcels/{order.ParcelId}");
    return Results.Ok(new { order, tracking });
});
