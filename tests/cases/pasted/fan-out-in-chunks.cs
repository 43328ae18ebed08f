public async Task PingAllAsync(List<string> hosts)
{
    foreach (var chunk in hosts.Chunk(10))
        await Task.WhenAll(chunk.Select(host => _http.GetAsync(host)));
}
