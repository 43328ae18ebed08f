// An endpoint that awaits holds no thread while it waits.
app.MapGet("/rates", async (HttpClient http) =>
{
    var rates = await http.GetStringAsync("rates/today");
    return Results.Ok(rates);
});
