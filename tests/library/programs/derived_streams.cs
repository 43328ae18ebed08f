using System.Buffers;
using System.Text;

async Task Try(Func<Task> action)
{
    try { await action(); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

using (var reader = new StreamReader(new Trickle("one\r\ntwo\nthree")))
{
    Task<string> first = reader.ReadLineAsync();
    await Try(() => reader.ReadLineAsync());
    Console.WriteLine(await first);
    var some = new char[3];
    Console.WriteLine($"{await reader.ReadBlockAsync(some, 0, 3)} {new string(some)} {await reader.ReadToEndAsync()}");
}
var loud = new Loud();
await new Trickle("abcdef").CopyToAsync(loud);
await using (var writer = new StreamWriter(loud, Encoding.UTF8))
{
    await writer.WriteLineAsync("é");
    writer.Write("{0}-{1}", 1, 2.5);
    Console.WriteLine("held");
}
Console.WriteLine(BitConverter.ToString(loud.ToArray()));
await Try(async () => await loud.ReadAsync(new byte[1]));
await Try(async () => await new Trickle("ab").ReadExactlyAsync(new byte[3]));

var saved = Console.Out;
var captured = new StringWriter();
Console.SetOut(captured);
Console.WriteLine("inside {0}", 1);
Console.SetOut(saved);
Console.Out.Write(captured);
new Upper().WriteLine("shout {0}", 'x');

byte[] rented = ArrayPool<byte>.Shared.Rent(20);
ArrayPool<byte>.Shared.Return(rented);
var segment = new ArraySegment<byte>([1, 2, 3, 4], 1, 2);
var copy = new MemoryStream();
await copy.WriteAsync(segment);
Console.WriteLine($"{rented.Length} {rented == ArrayPool<byte>.Shared.Rent(17)} {copy.Length} {segment.Slice(1)[0]} {segment.Sum(b => b)}");

class Trickle(string text) : Stream
{
    int at;
    public override async Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken token)
    {
        await Task.Delay(300, token);
        return Read(buffer, offset, count);
    }
    public override int Read(byte[] buffer, int offset, int count)
    {
        count = Math.Min(Math.Min(count, 4), text.Length - at);
        for (int i = 0; i < count; i++) buffer[offset + i] = (byte)text[at++];
        return count;
    }
    public override bool CanRead => true;
    public override bool CanSeek => false;
    public override bool CanWrite => false;
    public override long Length => throw new NotSupportedException();
    public override long Position { get => at; set => throw new NotSupportedException(); }
    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
    public override void SetLength(long value) => throw new NotSupportedException();
    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();
}

class Loud : MemoryStream
{
    public override void Write(byte[] buffer, int offset, int count) { Console.WriteLine($"write {count}"); base.Write(buffer, offset, count); }
    public override void Flush() => Console.WriteLine("flush");
    protected override void Dispose(bool disposing) { Console.WriteLine("dispose"); base.Dispose(disposing); }
}

class Upper : TextWriter
{
    public override Encoding Encoding => Encoding.UTF8;
    public override void Write(char value) => Console.Write(char.ToUpper(value));
}
