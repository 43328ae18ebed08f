public async Task SyncAsync(List<Item> items)
{
    items.ForEach(async i =>
    {
        if (i.Skip) return;
        await _api.PushAsync(i);
    });
    await _api.CommitAsync();
}
