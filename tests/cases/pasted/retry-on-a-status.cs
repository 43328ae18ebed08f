public async Task<string> GetWithRetryAsync(string url)
{
    for (int i = 0; i < 3; i++)
    {
        var response = await _client.GetAsync(url);
        if (response.StatusCode == HttpStatusCode.TooManyRequests) { await Task.Delay(1000); continue; }
        return await response.Content.ReadAsStringAsync();
    }
    throw new Exception("Too many retries");
}
