var stream = new MemoryStream();
var writer = new StreamWriter(stream) { AutoFlush = true };
Task other = Task.Run(() => writer.Write("a"));
stream.WriteByte(98);
await other;
Console.Write(System.Text.Encoding.UTF8.GetString(stream.ToArray()));
// results: ab | ba
