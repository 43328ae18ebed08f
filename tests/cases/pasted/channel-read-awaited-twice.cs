var inbox = Channel.CreateUnbounded<int>();
var next = inbox.Reader.ReadAsync();
inbox.Writer.TryWrite(1);
Console.WriteLine(await next);
Console.WriteLine(await next);
