using System.Threading.Channels;
using static Show;

var c = Channel.CreateBounded<int>(0);
Print(c.Writer.TryWrite(1));
var w = c.Writer.WriteAsync(2);
Print(w.IsCompleted);
Print(await c.Reader.WaitToReadAsync());
Print(c.Reader.TryPeek(out var p) + " " + p);
Print(c.Reader.TryRead(out var x) + " " + x);
await w;
var r = c.Reader.ReadAsync();
Print(await c.Writer.WaitToWriteAsync());
Print(c.Writer.TryWrite(3));
Print(await r);
c.Writer.Complete();
Print(c.Reader.Completion.Status);
Attempt("neg", () => Channel.CreateBounded<int>(-1));
