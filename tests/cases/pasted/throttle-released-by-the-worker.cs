var slots = new SemaphoreSlim(2);
var jobs = new List<Task>();
foreach (var id in ids)
{
    await slots.WaitAsync();
    jobs.Add(Task.Run(async () =>
    {
        try { await api.FetchAsync(id); }
        finally { slots.Release(); }
    }));
}
await Task.WhenAll(jobs);
