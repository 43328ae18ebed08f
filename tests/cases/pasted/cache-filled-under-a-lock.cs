private readonly object _sync = new object();
private Dictionary<string, string> _cache = new Dictionary<string, string>();

public async Task<string> GetAsync(string key)
{
    lock (_sync)
    {
        if (!_cache.ContainsKey(key))
        {
            _cache[key] = _client.GetStringAsync(key).Result;
        }
        return _cache[key];
    }
}
