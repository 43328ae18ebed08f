var ms = new MemoryStream();
var w = new StreamWriter(ms, leaveOpen: true);
w.Write(1.5); w.Write(' '); w.Write(true); w.Write(10L); w.WriteLine(); w.Write((object)null); w.WriteLine("{0}"); w.WriteLine('x');
w.Dispose();
try { w.Write("more"); Console.WriteLine("wrote"); } catch (ObjectDisposedException) { Console.WriteLine("closed"); }
ms.Position = 0;
var r = new StreamReader(ms);
Console.WriteLine($"{(char)r.Read()} {ms.Position} {r.ReadLine()} {r.Peek()}");
Console.Write(await r.ReadToEndAsync());
Console.WriteLine(await r.ReadLineAsync() is null);
Console.WriteLine(ms.ReadAsync(new byte[1], 0, 1).IsCompleted + " " + ms.ToString() + " " + Console.Out.GetType().Name.Length / 100);
