public async Task PageAsync(Page p) { if (p.IsLast) return; await NextAsync(p); }
async Task NextAsync(Page p) { await PageAsync(await _api.NextAsync(p)); }
public Task StartAsync() => PageAsync(first);
