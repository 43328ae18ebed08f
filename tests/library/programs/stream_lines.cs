using var ms = new MemoryStream();
await using (var w = new StreamWriter(ms, leaveOpen: true))
{
    await w.WriteLineAsync("héllo");
    w.WriteLine("{0}-{1}", 1, 2.5);
    w.Write(42);
    w.Write('x');
    w.Write(true);
    Console.WriteLine(ms.Length);
    await w.FlushAsync();
    Console.WriteLine(ms.Length);
}
ms.Position = 0;
using var r = new StreamReader(ms);
string line;
while ((line = await r.ReadLineAsync()) != null)
    Console.WriteLine($"[{line}] {r.EndOfStream} {ms.Position}");
