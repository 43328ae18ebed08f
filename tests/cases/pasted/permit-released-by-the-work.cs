public async Task DownloadAllAsync(IEnumerable<string> urls)
{
    var throttler = new SemaphoreSlim(2);
    var tasks = new List<Task>();
    foreach (var url in urls)
    {
        await throttler.WaitAsync();
        tasks.Add(Task.Run(async () =>
        {
            var html = await _http.GetStringAsync(url);
            Save(url, html);
            throttler.Release();
        }));
    }
    await Task.WhenAll(tasks);
}
