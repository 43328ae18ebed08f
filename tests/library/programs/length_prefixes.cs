using System.Buffers.Binary;
using System.Text;
var wire = new MemoryStream();
foreach (var m in new[] { "ping", "a longer message" })
{
    var body = Encoding.UTF8.GetBytes(m);
    var head = new byte[4];
    BinaryPrimitives.WriteInt32BigEndian(head, body.Length);
    await wire.WriteAsync(head); await wire.WriteAsync(body);
}
wire.Seek(0, SeekOrigin.Begin);
var prefix = new byte[4];
while (await wire.ReadAtLeastAsync(prefix, 4, throwOnEndOfStream: false) == 4)
{
    var body = new byte[BinaryPrimitives.ReadInt32BigEndian(prefix)];
    await wire.ReadExactlyAsync(body);
    Console.WriteLine(Encoding.UTF8.GetString(body));
}
