public async Task<string> GetAsync(CancellationToken token)
{
    using var cts = CancellationTokenSource.CreateLinkedTokenSource(token);
    cts.CancelAfter(2000);
    return await _http.GetStringAsync("x", cts.Token);
}
