using System.Text;
var bytes = new byte[4];
var stream = new MemoryStream();
stream.Position = 2;
stream.Write([7, 8]);
stream.SetLength(6);
Console.WriteLine($"{Convert.ToHexString(stream.ToArray())} {stream.Position}");
stream.SetLength(1);
Console.WriteLine($"{stream.Position} {stream.Seek(3, SeekOrigin.End)} {stream.Read(bytes)} {stream.Length}");
Try(() => stream.Position = -1);
Try(() => stream.SetLength(-1));
Try(() => stream.Read(bytes, -1, 1));
Try(() => stream.Read(bytes, 0, -1));
Try(() => stream.Read(bytes, 5, 0));
Try(() => stream.ReadAsync(null, 0, 0));
Try(() => new MemoryStream(-1));
Try(() => new MemoryStream(bytes, false).WriteByte(1));
Try(() => new MemoryStream(bytes).SetLength(5));
Try(() => stream.CopyTo(new MemoryStream(bytes, false)));
Try(() => new StreamWriter(new MemoryStream(bytes, false)));
new MemoryStream(bytes).WriteByte(9);
Console.WriteLine(bytes[0]);

var closed = new MemoryStream();
var reader = new StreamReader(closed);
closed.Close();
Try(() => stream.CopyTo(closed));
Try(() => closed.CopyTo(stream));
Try(() => closed.CopyToAsync(stream));
Try(() => closed.Flush());
Try(() => Console.WriteLine(closed.ReadAsync(bytes).IsFaulted));
Try(() => Console.WriteLine(reader.ReadLineAsync().Status));
reader.Dispose();
Try(() => reader.ReadToEndAsync());
Try(() => reader.Peek());
Console.WriteLine(stream.CopyToAsync(new MemoryStream(), new CancellationToken(true)).Status);
Console.WriteLine(new StringReader("a").ReadLineAsync(new CancellationToken(true)).IsCanceled);

var kept = new MemoryStream();
var writer = new StreamWriter(kept, Encoding.Unicode, 1024, leaveOpen: true);
writer.Write("é😀\r\nz");
writer.Dispose();
Try(() => { writer.Write("late"); writer.Flush(); });
Console.WriteLine(Convert.ToHexString(kept.ToArray()));
kept.Position = 0;
using (var wide = new StreamReader(kept, leaveOpen: true)) Console.WriteLine(wide.ReadLine().Length + wide.ReadToEnd());
Console.WriteLine(kept.CanRead);
var second = new StreamWriter(kept, new UTF8Encoding(true));
second.Write(new string('a', 1023) + "😀");
Console.WriteLine(kept.Length);
second.Close();
Console.WriteLine(kept.ToArray().Length);
Try(() => second.WriteAsync("x"));
Try(() => second.FlushAsync());
Try(() => second.Flush());

var lines = new StreamReader(new MemoryStream(Encoding.UTF8.GetBytes(new string('a', 1023) + "\r\n" + new string('b', 1022) + "é\n")));
Console.WriteLine($"{lines.ReadLine().Length} {lines.BaseStream.Position} {lines.ReadLine()[^1]} {lines.EndOfStream}");
lines.BaseStream.Position = 2047;
lines.DiscardBufferedData();
Console.WriteLine(lines.ReadLine());
Console.WriteLine(new StreamReader(new MemoryStream([0x61, 0xC3])).ReadToEnd().Length);

static void Try(Action action)
{
    try { action(); Console.WriteLine("ok"); }
    catch (Exception error) { Console.WriteLine($"{error.GetType().Name}: {error.Message}"); }
}
