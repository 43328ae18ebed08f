using System.Text;
var data = Encoding.UTF8.GetBytes(string.Concat(Enumerable.Repeat("héllo wörld\n", 100)));
await using var source = new MemoryStream(data);
await using var target = new MemoryStream();
await CopyAsync(source, target, new Inline<double>(p => Console.Write($"{p:0%} ")));
Console.WriteLine();
target.Seek(0, SeekOrigin.Begin);
using var reader = new StreamReader(target, Encoding.UTF8, leaveOpen: true);
int lines = 0;
while (await reader.ReadLineAsync() is { } line) lines += line.EndsWith("ld") ? 1 : 0;
Console.WriteLine($"{lines} lines, {target.Length / 1024.0:F2} KB, {Convert.ToHexString(target.ToArray(), 0, 4)}");
static async Task CopyAsync(Stream from, Stream to, IProgress<double> progress) {
    Memory<byte> buffer = new byte[512]; long total = 0; int read;
    while ((read = await from.ReadAsync(buffer).ConfigureAwait(false)) > 0) {
        await to.WriteAsync(buffer[..read]); total += read; progress.Report((double)total / from.Length);
    }
}
class Inline<T>(Action<T> a) : IProgress<T> { public void Report(T v) => a(v); }
