public async Task<Product> GetProduct(int id)
{
    if (_cache.TryGetValue(id, out Product hit)) return hit;
    return await _cache.GetOrCreateAsync(id, async entry =>
    {
        entry.SlidingExpiration = TimeSpan.FromMinutes(5);
        return await _catalog.Lookup(id).ConfigureAwait(false);
    });
}
