using System.Buffers;
var a = ArrayPool<int>.Shared.Rent(3); a[0] = 7; ArrayPool<int>.Shared.Return(a);
var b = await Task.FromResult(ArrayPool<int>.Shared.Rent(16));
Console.WriteLine($"{b.Length} {b[0]} {ArrayPool<char>.Shared.Rent(1000).Length}");
var seg = new ArraySegment<int>(new[] { 1, 2, 3 }, 1, 2);
Console.WriteLine($"{seg} {seg.Contains(3)} {seg.ToList().Count} {default(ArraySegment<int>).Count} {string.Join("", seg.Reverse())}");
try { _ = seg[2]; } catch (ArgumentOutOfRangeException e) { Console.WriteLine(e.Message); }
