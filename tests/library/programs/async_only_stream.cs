var inner = new MemoryStream();
await using (var counting = new CountingStream(inner))
await using (var writer = new StreamWriter(counting) { AutoFlush = true, NewLine = "\r\n" })
{
    await writer.WriteLineAsync("héllo");
    await writer.WriteLineAsync(new System.Text.StringBuilder("x"));
    Console.WriteLine(counting.Written);
}
class CountingStream(Stream inner) : Stream
{
    public long Written { get; private set; }
    public override async ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken ct = default) { await Task.Delay(2, ct); await inner.WriteAsync(buffer, ct); Written += buffer.Length; }
    public override void Write(byte[] buffer, int offset, int count) => throw new InvalidOperationException("sync");
    public override Task FlushAsync(CancellationToken ct) => inner.FlushAsync(ct);
    public override void Flush() { }
    public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
    public override void SetLength(long value) => throw new NotSupportedException();
    public override bool CanRead => false; public override bool CanSeek => false; public override bool CanWrite => true;
    public override long Length => Written; public override long Position { get => Written; set => throw new NotSupportedException(); }
}
