var log = new StringWriter();
var safe = TextWriter.Synchronized(log);
await Task.WhenAll(Enumerable.Range(0, 4).Select(i => Task.Run(() => safe.WriteLine("line"))));
Console.Write(log.ToString());
