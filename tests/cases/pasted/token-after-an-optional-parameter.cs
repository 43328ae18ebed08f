public async Task RunAsync(CancellationToken ct)
{
    await FetchAsync("a");
}
async Task FetchAsync(string url, int retries = 3, CancellationToken token = default)
{
    await _http.GetAsync(url, token);
}
