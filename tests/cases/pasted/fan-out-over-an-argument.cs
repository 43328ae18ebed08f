public async Task PingAllAsync(List<string> hosts)
{
    await Task.WhenAll(hosts.Select(host => _http.GetAsync(host)));
}
