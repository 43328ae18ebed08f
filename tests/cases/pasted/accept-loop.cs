while (true)
{
    var client = await listener.AcceptTcpClientAsync();
    _ = HandleAsync(client);
}
