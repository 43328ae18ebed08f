using System.Text;
try
{
    Console.WriteLine(await Read());
}
catch (ObjectDisposedException e)
{
    Console.WriteLine(e.Message);
}
var ms = new MemoryStream();
var w = new StreamWriter(ms, Encoding.UTF8) { AutoFlush = true };
w.Write("ab");
Console.WriteLine(BitConverter.ToString(ms.ToArray()));
Console.WriteLine(await new StreamReader(ms).ReadToEndAsync() == "");
ms.Position = 0;
Console.WriteLine(new StreamReader(ms, Encoding.UTF8).ReadToEnd().Length);
w.Dispose();
try
{
    w.Write("x");
}
catch (Exception e)
{
    Console.WriteLine(e.Message);
}
try
{
    new StreamReader(ms);
}
catch (Exception e)
{
    Console.WriteLine(e.Message);
}
try
{
    new StreamWriter(ms);
}
catch (Exception e)
{
    Console.WriteLine(e.Message);
}
var m2 = new MemoryStream();
var w2 = new StreamWriter(m2);
w2.Write(new string('a', 1024));
Console.WriteLine(m2.Length);
w2.Write('b');
Console.WriteLine(m2.Length);
w2.Write(new string('a', 2500));
Console.WriteLine(m2.Length);
w2.Flush();
m2.Position = 0;
var r2 = new StreamReader(m2);
Console.WriteLine(r2.Peek());
Console.WriteLine(m2.Position);
static Task<string> Read()
{
    using var r = new StreamReader(new MemoryStream("abc"u8.ToArray()));
    return Later(r);
}
static async Task<string> Later(TextReader r)
{
    await Task.Delay(100);
    return await r.ReadToEndAsync();
}
