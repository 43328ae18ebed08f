public async Task InitAsync()
{
    _token = await _auth.GetTokenAsync();
    var profile = await GetProfileAsync();
    Console.WriteLine(profile);
}
string _token;
async Task<string> GetProfileAsync() => await _http.GetStringAsync("me?t=" + _token);
