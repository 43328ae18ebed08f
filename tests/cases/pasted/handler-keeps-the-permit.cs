private readonly SemaphoreSlim _gate = new SemaphoreSlim(1, 1);
private async void Open_Click(object sender, EventArgs e)
{
    await _gate.WaitAsync();
    await OpenAsync();
}
private async void Save_Click(object sender, EventArgs e)
{
    await _gate.WaitAsync();
    try { await SaveAsync(); } finally { _gate.Release(); }
}
