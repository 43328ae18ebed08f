app.MapGet("/count", () => Results.Ok(CountAsync()));

static async Task<int> CountAsync()
{
    await Task.Delay(2000);
    return 7;
}
