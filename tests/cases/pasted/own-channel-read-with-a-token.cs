public async Task ImportAsync(CancellationToken ct)
{
    var channel = Channel.CreateUnbounded<int>();
    var producer = Task.Run(async () =>
    {
        for (int i = 0; i < 3; i++) await channel.Writer.WriteAsync(i, ct);
    });
    await foreach (var n in channel.Reader.ReadAllAsync(ct))
        Console.WriteLine(n);
    await producer;
}
