// No deadlock on ASP.NET Core, but each request holds a thread: try a load test of 500 requests.
app.MapGet("/rates", (HttpClient http) =>
{
    var rates = http.GetStringAsync("rates/today").Result;
    return Results.Ok(rates);
});
