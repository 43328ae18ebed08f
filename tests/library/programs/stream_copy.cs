using System.Text;
var src = new MemoryStream(Encoding.UTF8.GetBytes("hello async world"));
var dst = new MemoryStream();
var buf = new byte[5];
int n;
while ((n = await src.ReadAsync(buf, 0, buf.Length)) > 0)
{
    await dst.WriteAsync(buf.AsMemory(0, n));
    Console.WriteLine($"{100.0 * src.Position / src.Length:F0}% {Encoding.UTF8.GetString(buf, 0, n)}");
}
src.Seek(-5, SeekOrigin.End);
var t = src.CopyToAsync(dst);
Console.WriteLine(t.IsCompleted);
Console.WriteLine(Encoding.UTF8.GetString(dst.ToArray()));
Console.WriteLine(src.ReadByte());
try
{
    src.WriteByte(1);
}
catch (Exception e)
{
    Console.WriteLine(e.GetType().Name + e.Message);
}
try
{
    src.Seek(-99, SeekOrigin.Current);
}
catch (Exception e)
{
    Console.WriteLine(e.GetType().Name + e.Message);
}
src.Position = 14;
try
{
    await src.ReadExactlyAsync(buf);
}
catch (Exception e)
{
    Console.WriteLine(e.GetType().Name + e.Message);
}
try
{
    await src.ReadAsync(buf, 0, 1, new CancellationToken(true));
}
catch (Exception e)
{
    Console.WriteLine(e.GetType().Name + e.Message);
}
try
{
    src.Read(buf, 3, 9);
}
catch (Exception e)
{
    Console.WriteLine(e.GetType().Name + e.Message);
}
dst.Dispose();
Console.WriteLine($"{dst.CanRead} {dst.ToArray().Length} {dst}");
try
{
    Console.WriteLine(dst.Length);
}
catch (Exception e)
{
    Console.WriteLine(e.GetType().Name + e.Message);
}
var f = dst.WriteAsync(buf, 0, 1);
Console.WriteLine(f.Status);
