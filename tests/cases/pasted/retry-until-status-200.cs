public async Task<HttpResponseMessage> SendAsync(string url)
{
    int attempt = 0;
    while (true)
    {
        var response = await _http.GetAsync(url);
        if ((int)response.StatusCode == 200) return response;
        if (++attempt >= 3) throw new HttpRequestException("gave up");
        await Task.Delay(200 * attempt);
    }
}
