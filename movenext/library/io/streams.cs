// Each virtual member falls back on the same others as in .NET, so a derived class sees the calls that it would there.
namespace System.IO;

public enum SeekOrigin { Begin, Current, End }

public abstract class Stream : IDisposable, IAsyncDisposable
{
    const int CopyBufferSize = 81920;
    public static readonly Stream Null = new NullStream();
    Task<int> offloaded;

    public abstract bool CanRead { get; }
    public abstract bool CanSeek { get; }
    public abstract bool CanWrite { get; }
    public abstract long Length { get; }
    public abstract long Position { get; set; }
    public abstract int Read(byte[] buffer, int offset, int count);
    public abstract void Write(byte[] buffer, int offset, int count);
    public abstract long Seek(long offset, SeekOrigin origin);
    public abstract void SetLength(long value);
    public abstract void Flush();

    public virtual int Read(Span<byte> buffer)
    {
        var array = new byte[buffer.Length];
        int count = Read(array, 0, array.Length);
        array.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual int ReadByte()
    {
        var one = new byte[1];
        return Read(one, 0, 1) == 0 ? -1 : one[0];
    }

    public virtual void Write(ReadOnlySpan<byte> buffer) => Write(buffer.ToArray(), 0, buffer.Length);
    public virtual void WriteByte(byte value) => Write([value], 0, 1);

    public Task<int> ReadAsync(byte[] buffer, int offset, int count) => ReadAsync(buffer, offset, count, CancellationToken.None);
    public Task WriteAsync(byte[] buffer, int offset, int count) => WriteAsync(buffer, offset, count, CancellationToken.None);
    public Task FlushAsync() => FlushAsync(CancellationToken.None);

    // A stream that has only blocking members runs them on the pool.
    public virtual Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        CanRead ? Offload(() => Read(buffer, offset, count), cancellationToken) : throw Unreadable();

    public virtual Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken) =>
        CanWrite ? Offload(() => { Write(buffer, offset, count); return 0; }, cancellationToken) : throw Unwritable();

    public virtual Task FlushAsync(CancellationToken cancellationToken) => Offload(() => { Flush(); return 0; }, cancellationToken);

    public virtual async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        var array = new byte[buffer.Length];
        int count = await ReadAsync(array, 0, array.Length, cancellationToken).ConfigureAwait(false);
        array.AsMemory(0, count).CopyTo(buffer);
        return count;
    }

    public virtual ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(WriteAsync(buffer.ToArray(), 0, buffer.Length, cancellationToken));

    public void ReadExactly(byte[] buffer, int offset, int count) => ReadExactly(Section(buffer, offset, count).Span);
    public void ReadExactly(Span<byte> buffer) => ReadAtLeast(buffer, buffer.Length);

    public int ReadAtLeast(Span<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true)
    {
        int total = 0;
        while (total < minimumBytes && Read(buffer.Slice(total)) is > 0 and int count) total += count;
        return total < minimumBytes && throwOnEndOfStream ? throw Ended() : total;
    }

    public ValueTask ReadExactlyAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken = default) =>
        ReadExactlyAsync(Section(buffer, offset, count), cancellationToken);

    public async ValueTask ReadExactlyAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        await ReadAtLeastAsync(buffer, buffer.Length, true, cancellationToken).ConfigureAwait(false);

    public async ValueTask<int> ReadAtLeastAsync(
        Memory<byte> buffer, int minimumBytes, bool throwOnEndOfStream = true, CancellationToken cancellationToken = default)
    {
        int total = 0;
        while (total < minimumBytes && await ReadAsync(buffer.Slice(total), cancellationToken).ConfigureAwait(false) is > 0 and int count)
            total += count;
        return total < minimumBytes && throwOnEndOfStream ? throw Ended() : total;
    }

    public void CopyTo(Stream destination) => CopyTo(destination, BufferSize());
    public Task CopyToAsync(Stream destination) => CopyToAsync(destination, BufferSize(), CancellationToken.None);
    public Task CopyToAsync(Stream destination, int bufferSize) => CopyToAsync(destination, bufferSize, CancellationToken.None);
    public Task CopyToAsync(Stream destination, CancellationToken cancellationToken) => CopyToAsync(destination, BufferSize(), cancellationToken);

    public virtual void CopyTo(Stream destination, int bufferSize)
    {
        byte[] buffer = CopyBuffer(destination, bufferSize);
        while (Read(buffer, 0, buffer.Length) is > 0 and int count) destination.Write(buffer, 0, count);
    }

    public virtual Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken) =>
        PumpAsync(destination, CopyBuffer(destination, bufferSize), cancellationToken);

    public void Dispose() => Close();
    public virtual void Close() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    public virtual async ValueTask DisposeAsync() => Dispose();

    protected static void ValidateBufferArguments(byte[] buffer, int offset, int count)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        if (offset < 0) throw new ArgumentOutOfRangeException("offset", "Non-negative number required.");
        if (count < 0 || count > buffer.Length - offset)
            throw new ArgumentOutOfRangeException("count", "Offset and length were out of bounds for the array or count is "
                + "greater than the number of elements from index to the end of the source collection.");
    }

    protected static void ValidateCopyToArguments(Stream destination, int bufferSize)
    {
        ArgumentNullException.ThrowIfNull(destination);
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(bufferSize);
        if (destination.CanWrite) return;
        throw destination.CanRead ? Unwritable() : new ObjectDisposedException(destination.GetType().Name, "Cannot access a closed Stream.");
    }

    private protected static Exception Unwritable() => new NotSupportedException("Stream does not support writing.");
    static Exception Unreadable() => new NotSupportedException("Stream does not support reading.");
    static Exception Ended() => new EndOfStreamException("Unable to read beyond the end of the stream.");

    static Memory<byte> Section(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        return buffer.AsMemory(offset, count);
    }

    // One at a time, in the order in which they were asked for.
    private protected virtual Task<int> Offload(Func<int> work, CancellationToken token) => token.IsCancellationRequested
        ? Task.FromCanceled<int>(token)
        : offloaded = offloaded is { IsCompleted: false }
            ? offloaded.ContinueWith(_ => work(), TaskScheduler.Default)
            : Task.Factory.StartNew(work, default, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

    private protected static Task<int> AtOnce(Func<int> work, CancellationToken token)
    {
        if (token.IsCancellationRequested) return Task.FromCanceled<int>(token);
        try { return Task.FromResult(work()); }
        catch (Exception failure) { return Task.FromException<int>(failure); }
    }

    int BufferSize() => CanSeek ? (int)Math.Clamp(Length - Position, 1, CopyBufferSize) : CopyBufferSize;

    byte[] CopyBuffer(Stream destination, int size)
    {
        ValidateCopyToArguments(destination, size);
        if (!CanRead) throw CanWrite ? Unreadable() : new ObjectDisposedException(null, "Cannot access a closed Stream.");
        return ArrayPool<byte>.Create().Rent(size);
    }

    async Task PumpAsync(Stream destination, Memory<byte> buffer, CancellationToken token)
    {
        while (await ReadAsync(buffer, token).ConfigureAwait(false) is > 0 and int count)
            await destination.WriteAsync(buffer.Slice(0, count), token).ConfigureAwait(false);
    }

    sealed class NullStream : Stream
    {
        public override bool CanRead => true;
        public override bool CanSeek => true;
        public override bool CanWrite => true;
        public override long Length => 0;
        public override long Position { get => 0; set { } }
        public override int Read(byte[] buffer, int offset, int count) => 0;
        public override void Write(byte[] buffer, int offset, int count) { }
        public override long Seek(long offset, SeekOrigin origin) => 0;
        public override void SetLength(long value) { }
        public override void Flush() { }
        private protected override Task<int> Offload(Func<int> work, CancellationToken token) => AtOnce(work, token);
    }
}

// Its async members finish at once.
public class MemoryStream : Stream
{
    const int SmallestCapacity = 256;
    readonly Lifetime lifetime = new("Cannot access a closed Stream.");
    readonly bool isExpandable, isWritable;
    readonly int origin;
    byte[] bytes;
    int capacity, length, position;

    public MemoryStream(int capacity = 0)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        (bytes, this.capacity, isExpandable, isWritable) = (new byte[capacity], capacity, true, true);
    }

    public MemoryStream(byte[] buffer, bool writable = true) : this(buffer, 0, buffer?.Length ?? 0, writable) { }

    public MemoryStream(byte[] buffer, int index, int count, bool writable = true)
    {
        ValidateBufferArguments(buffer, index, count);
        (bytes, origin, capacity, length, isWritable) = (buffer, index, count, count, writable);
    }

    public override bool CanRead => lifetime.IsOpen;
    public override bool CanSeek => lifetime.IsOpen;
    public override bool CanWrite => lifetime.IsOpen && isWritable;
    public override long Length => Open().length;
    public virtual int Capacity => Open().capacity;

    public override long Position
    {
        get => Open().position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            Open().position = Bounded(value, "value");
        }
    }

    public override long Seek(long offset, SeekOrigin loc)
    {
        Open();
        long target = offset + loc switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => position,
            SeekOrigin.End => length,
            _ => throw new ArgumentException("Invalid seek origin."),
        };
        if (target < 0) throw new IOException("An attempt was made to move the position before the beginning of the stream.");
        return position = Bounded(target, "offset");
    }

    public override void SetLength(long value)
    {
        Resize(Bounded(value, "value"));
        position = Math.Min(position, length);
    }

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        count = Math.Min(count, Open().length - position);
        if (count <= 0) return 0;
        Array.Copy(bytes, origin + position, buffer, offset, count);
        position += count;
        return count;
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        Open().Resize(Math.Max(length, position + count));
        Array.Copy(buffer, offset, bytes, origin + position, count);
        position += count;
    }

    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        return AtOnce(() => Read(buffer, offset, count), cancellationToken);
    }

    public override Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        return AtOnce(() => { Write(buffer, offset, count); return 0; }, cancellationToken);
    }

    public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(AtOnce(() => base.Read(buffer.Span), cancellationToken));

    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(AtOnce(() => { base.Write(buffer.Span); return 0; }, cancellationToken));

    public override Task FlushAsync(CancellationToken cancellationToken) => AtOnce(() => { Flush(); return 0; }, cancellationToken);
    public override void Flush() { }

    public override void CopyTo(Stream destination, int bufferSize)
    {
        if (IsDerived) base.CopyTo(destination, bufferSize);
        else if (TakeRest(destination, bufferSize) is { Length: > 0 } rest) destination.Write(rest, 0, rest.Length);
    }

    public override Task CopyToAsync(Stream destination, int bufferSize, CancellationToken cancellationToken)
    {
        if (IsDerived) return base.CopyToAsync(destination, bufferSize, cancellationToken);
        if (cancellationToken.IsCancellationRequested) return Task.FromCanceled(cancellationToken);
        byte[] rest = TakeRest(destination, bufferSize);
        if (rest.Length == 0) return Task.CompletedTask;
        return destination is MemoryStream
            ? AtOnce(() => { destination.Write(rest, 0, rest.Length); return 0; }, default)
            : destination.WriteAsync(rest, 0, rest.Length, cancellationToken);
    }

    public virtual byte[] ToArray() => bytes[origin..(origin + length)];
    public virtual void WriteTo(Stream stream) => stream.Write(Open().bytes, origin, length);

    public virtual byte[] GetBuffer() =>
        isExpandable ? bytes : throw new UnauthorizedAccessException("MemoryStream's internal buffer cannot be accessed.");

    protected override void Dispose(bool disposing) => lifetime.Close();

    bool IsDerived => GetType() != typeof(MemoryStream);

    MemoryStream Open()
    {
        lifetime.Check(this);
        return this;
    }

    byte[] TakeRest(Stream destination, int bufferSize)
    {
        ValidateCopyToArguments(destination, bufferSize);
        var rest = new byte[Math.Max(0, Open().length - position)];
        Read(rest, 0, rest.Length);
        return rest;
    }

    void Resize(int wanted)
    {
        if (!CanWrite) throw Unwritable();
        if (wanted > capacity)
        {
            if (!isExpandable) throw new NotSupportedException("Memory stream is not expandable.");
            capacity = Math.Max(Math.Max(wanted, SmallestCapacity), capacity * 2);
            Array.Resize(ref bytes, capacity);
        }
        if (wanted > length) Array.Clear(bytes, origin + length, wanted - length);
        length = wanted;
    }

    static int Bounded(long value, string name) => value is >= 0 and <= int.MaxValue
        ? (int)value
        : throw new ArgumentOutOfRangeException(name, "Stream length must be non-negative and less than 2^31 - 1 - origin.");
}
