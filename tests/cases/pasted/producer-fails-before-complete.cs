var channel = Channel.CreateUnbounded<int>();
var producer = Task.Run(async () =>
{
    foreach (var s in new[] { "1", "2", "x" })
        await channel.Writer.WriteAsync(int.Parse(s));
    channel.Writer.Complete();
});
await foreach (var n in channel.Reader.ReadAllAsync())
    Console.WriteLine(n);
await producer;
