private CancellationTokenSource _cts;
private Task _loop;
private void Start_Click(object sender, EventArgs e)
{
    _cts = new CancellationTokenSource();
    _loop = PollAsync(_cts.Token);
}
private async void Stop_Click(object sender, EventArgs e)
{
    _cts.Cancel();
    try { await _loop; } catch (OperationCanceledException) { }
}
private async Task PollAsync(CancellationToken token)
{
    while (true) await Task.Delay(300, token);
}
