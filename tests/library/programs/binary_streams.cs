using System.Text;
var ms = new MemoryStream();
using (var w = new BinaryWriter(ms, Encoding.UTF8, leaveOpen: true)) { w.Write(42); w.Write("hello"); w.Write(true); }
ms.Position = 0;
await Task.Yield();
using var r = new BinaryReader(ms);
Console.WriteLine($"{r.ReadInt32()} {r.ReadString()} {r.ReadBoolean()} {ms.Length}");
