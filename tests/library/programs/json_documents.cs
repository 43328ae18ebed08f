using System.Threading.Channels;
using System.Text.Json;
var channel = Channel.CreateBounded<byte[]>(2);
var producer = Task.Run(async () =>
{
    for (int i = 0; i < 3; i++) await channel.Writer.WriteAsync(JsonSerializer.SerializeToUtf8Bytes(new { seq = i, at = new DateTimeOffset(2024, 1, 1, i, 0, 0, TimeSpan.Zero), tags = new[] { "a" } }));
    channel.Writer.Complete();
});
await foreach (var bytes in channel.Reader.ReadAllAsync())
{
    using var doc = JsonDocument.Parse(bytes);
    Console.WriteLine($"{doc.RootElement.GetProperty("seq").GetInt32()} {doc.RootElement.GetProperty("at").GetString()}");
}
