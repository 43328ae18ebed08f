async Task Echo(TcpClient client)
{
    using var stream = client.GetStream();
    var buffer = new byte[256];
    while (true)
    {
        var count = await stream.ReadAsync(buffer);
        if (count == 0) break;
        Console.WriteLine(Encoding.UTF8.GetString(buffer, 0, count));
    }
}
