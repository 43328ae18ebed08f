public async Task<string> LoginAsync()
{
    string body = await _http.GetStringAsync("login");
    if (body.Contains("token")) return body;
    throw new UnauthorizedAccessException();
}
