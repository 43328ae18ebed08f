public class Link
{
    private bool _connected;
    public async Task ConnectAsync() { await _socket.ConnectAsync(host); _connected = true; }
    public async Task SendAsync(byte[] data)
    {
        if (!_connected) throw new InvalidOperationException("Call ConnectAsync first");
        await _socket.SendAsync(data);
    }
}
