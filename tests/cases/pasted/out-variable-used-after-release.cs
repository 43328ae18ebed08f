private static SemaphoreSlim _sem = new SemaphoreSlim(1);
private Dictionary<int, Product> _cache = new();

public async Task<Product> GetProduct(int id)
{
    await _sem.WaitAsync();
    if (_cache.TryGetValue(id, out var p))
        return p;
    p = await _api.FetchAsync(id);
    _cache[id] = p;
    _sem.Release();
    return p;
}
