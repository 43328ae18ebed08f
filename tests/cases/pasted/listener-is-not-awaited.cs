public async Task StartAsync(CancellationToken ct)
{
    ListenAsync(ct);
    await _log.WriteAsync("started", ct);
}
async Task ListenAsync(CancellationToken ct)
{
    while (!ct.IsCancellationRequested)
    {
        var m = await _socket.ReceiveAsync(ct);
        Handle(m);
    }
}
