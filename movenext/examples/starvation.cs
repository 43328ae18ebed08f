// No deadlock on ASP.NET Core, but each request holds a thread: try `movenext load --requests 500`.
app.MapGet("/rates", (HttpClient http) =>
{
    var rates = http.GetStringAsync("rates/today").Result;
    return Results.Ok(rates);
});
