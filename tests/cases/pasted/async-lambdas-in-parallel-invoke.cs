public void SyncAll()
{
    Parallel.Invoke(
        async () => await _crm.SyncContactsAsync(),
        async () => await _crm.SyncDealsAsync());
    _logger.LogInformation("Sync complete");
}
