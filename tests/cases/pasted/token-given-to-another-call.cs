public async Task SyncAsync(CancellationToken ct)
{
    var first = await _api.GetPageAsync(1, ct);
    var second = await _api.GetPageAsync(first.Next);
}
