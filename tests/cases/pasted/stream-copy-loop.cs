static async Task CopyAsync(Stream source, Stream target, IProgress<long> progress, CancellationToken ct = default)
{
    var buffer = new byte[4096];
    long total = 0;
    int read;
    while ((read = await source.ReadAsync(buffer, 0, buffer.Length, ct)) != 0)
    {
        await target.WriteAsync(buffer, 0, read, ct);
        progress?.Report(total += read);
    }
}
