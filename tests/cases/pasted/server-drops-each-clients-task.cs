public async Task ServeAsync(TcpListener listener)
{
    while (true)
    {
        var client = await listener.AcceptTcpClientAsync();
        HandleAsync(client);
    }
}
async Task HandleAsync(TcpClient c) { await c.GetStream().ReadAsync(buffer); }
