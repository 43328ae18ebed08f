var s = new Blocking(); var caller = Environment.CurrentManagedThreadId;
await s.WriteAsync(new byte[2], 0, 2);
await Task.WhenAll(s.WriteAsync(new byte[3], 0, 3), s.WriteAsync(new byte[4], 0, 4));
await s.DisposeAsync();
await Stream.Null.WriteAsync(new byte[3]); Console.WriteLine(Stream.Null.Length + " " + (Stream.Null is MemoryStream));
class Blocking : Stream
{
    int inside;
    public override void Write(byte[] b, int o, int c) { int n = Interlocked.Increment(ref inside); Thread.Sleep(200); Console.WriteLine($"{c} {n} {Thread.CurrentThread.IsThreadPoolThread}"); Interlocked.Decrement(ref inside); }
    public override void Flush() { } public override int Read(byte[] b, int o, int c) => 0; public override long Seek(long o, SeekOrigin w) => 0; public override void SetLength(long v) { }
    public override bool CanRead => false; public override bool CanSeek => false; public override bool CanWrite => true; public override long Length => 0; public override long Position { get; set; }
}
