using System.Text;
await foreach (var l in Lines(new StringReader("a,1\r\nb,2\n\nc,3\rd"))) Console.WriteLine($"<{l}>");
var sw = new StringWriter();
await sw.WriteAsync("x");
sw.WriteLine(1.5);
sw.WriteLine();
sw.Write("{0:D3}", 7);
await Log(sw);
await Log(Console.Out);
Console.WriteLine(sw.ToString());
Console.WriteLine(sw.GetStringBuilder().Length);
sw.Dispose();
try
{
    sw.Write("x");
}
catch (Exception e)
{
    Console.WriteLine(e.Message);
}
Console.WriteLine(sw);
var sr = new StringReader("xyz");
Console.WriteLine(sr.Peek());
Console.WriteLine((char)sr.Read());
Console.WriteLine(sr.ReadToEnd());
Console.WriteLine(sr.Read());
sr.Close();
try
{
    sr.ReadLine();
}
catch (Exception e)
{
    Console.WriteLine(e.Message);
}
static Task Log(TextWriter w) => w.WriteLineAsync("log");
static async IAsyncEnumerable<string> Lines(TextReader r)
{
    while (await r.ReadLineAsync() is {} l)
        yield return l;
}
