private static readonly SemaphoreSlim _sem = new SemaphoreSlim(1);
public async Task<HttpResponseMessage> SendAsync(string url, bool retried = false)
{
    await _sem.WaitAsync();
    try
    {
        var response = await _client.GetAsync(url);
        if (response.StatusCode == HttpStatusCode.Unauthorized && !retried)
        {
            return await SendAsync(url, true);
        }
        return response;
    }
    finally { _sem.Release(); }
}
