using System.Text;

namespace System.IO;

public abstract class TextReader : IDisposable
{
    public virtual int Peek() => -1;
    public virtual int Read() => -1;

    public virtual int Read(char[] buffer, int index, int count)
    {
        Validate(buffer, index, count);
        int taken = 0;
        while (taken < count && Read() is >= 0 and int unit) buffer[index + taken++] = (char)unit;
        return taken;
    }

    public virtual int ReadBlock(char[] buffer, int index, int count)
    {
        int total = 0;
        while (total < count && Read(buffer, index + total, count - total) is > 0 and int taken) total += taken;
        return total;
    }

    public virtual int Read(Span<char> buffer)
    {
        var array = new char[buffer.Length];
        int count = Read(array, 0, array.Length);
        array.AsSpan(0, count).CopyTo(buffer);
        return count;
    }

    public virtual string ReadLine()
    {
        var line = new StringBuilder();
        int unit;
        while ((unit = Read()) is not (-1 or '\r' or '\n')) line.Append((char)unit);
        if (unit == '\r' && Peek() == '\n') Read();
        return unit == -1 && line.Length == 0 ? null : line.ToString();
    }

    public virtual string ReadToEnd()
    {
        var text = new StringBuilder();
        var buffer = new char[4096];
        while (Read(buffer, 0, buffer.Length) is > 0 and int count) text.Append(new string(buffer, 0, count));
        return text.ToString();
    }

    public virtual Task<string> ReadLineAsync() => ReadLineCoreAsync(default).AsTask();
    public virtual ValueTask<string> ReadLineAsync(CancellationToken cancellationToken) => ReadLineCoreAsync(cancellationToken);
    public virtual Task<string> ReadToEndAsync() => ReadToEndAsync(CancellationToken.None);
    public virtual Task<string> ReadToEndAsync(CancellationToken cancellationToken) => Start(ReadToEnd, cancellationToken);

    public virtual Task<int> ReadAsync(char[] buffer, int index, int count) =>
        ReadAsync(Validate(buffer, index, count)).AsTask();

    public virtual ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        new(Start(() => Read(buffer.Span), cancellationToken));

    public virtual Task<int> ReadBlockAsync(char[] buffer, int index, int count) =>
        ReadBlockAsync(Validate(buffer, index, count)).AsTask();

    public virtual async ValueTask<int> ReadBlockAsync(Memory<char> buffer, CancellationToken cancellationToken = default)
    {
        int total = 0;
        while (total < buffer.Length && await ReadAsync(buffer.Slice(total), cancellationToken).ConfigureAwait(false) is > 0 and int taken)
            total += taken;
        return total;
    }

    public void Dispose() => Dispose(true);
    public virtual void Close() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    private protected virtual ValueTask<string> ReadLineCoreAsync(CancellationToken token) => new(Start(ReadLine, token));

    // How a blocking member is made async.
    private protected virtual Task<T> Start<T>(Func<T> read, CancellationToken token) =>
        Task.Factory.StartNew(read, token, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

    internal static Memory<char> Validate(char[] buffer, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        ArgumentOutOfRangeException.ThrowIfNegative(index);
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        return count <= buffer.Length - index ? buffer.AsMemory(index, count) : throw new ArgumentException(
            "Offset and length were out of bounds for the array or count is greater than the number of elements from "
            + "index to the end of the source collection.");
    }
}

// Text that has been decoded and not yet read.
internal sealed class UnreadText(string text)
{
    int at;

    public int Count => text.Length - at;
    public int Next => Count > 0 ? text[at] : -1;
    int LineEnd => text.IndexOfAny(['\r', '\n'], at);
    // A final \r may yet be followed by \n.
    public bool HasLine => LineEnd is >= 0 and int end && (text[end] == '\n' || end < text.Length - 1);

    public void Add(string more) => (text, at) = (text.Substring(at) + more, 0);
    public int TakeOne() => Count > 0 ? text[at++] : -1;

    public string Take(int most = int.MaxValue)
    {
        string taken = text.Substring(at, Math.Min(most, Count));
        at += taken.Length;
        return taken;
    }

    public int TakeInto(Span<char> buffer)
    {
        string taken = Take(buffer.Length);
        taken.AsSpan().CopyTo(buffer);
        return taken.Length;
    }

    public string TakeLine()
    {
        if (Count == 0) return null;
        string line = LineEnd is >= 0 and int end ? Take(end - at) : Take();
        if (TakeOne() == '\r' && Next == '\n') at++;
        return line;
    }
}

public class StringReader(string s) : TextReader
{
    readonly Lifetime lifetime = new("Cannot read from a closed TextReader.");
    readonly UnreadText unread = new(s ?? throw new ArgumentNullException("s"));

    public override int Peek() => Open().Next;
    public override int Read() => Open().TakeOne();
    public override int Read(char[] buffer, int index, int count) => Open().TakeInto(Validate(buffer, index, count).Span);
    public override string ReadLine() => Open().TakeLine();
    public override string ReadToEnd() => Open().Take();
    protected override void Dispose(bool disposing) => lifetime.Close();

    private protected override Task<T> Start<T>(Func<T> read, CancellationToken token) =>
        token.IsCancellationRequested ? Task.FromCanceled<T>(token) : Task.FromResult(read());

    UnreadText Open()
    {
        lifetime.Check(this);
        return unread;
    }
}

// It reads ahead by as much as .NET does, since the stream's position shows that.
public class StreamReader : TextReader
{
    readonly Lifetime lifetime = new("Cannot read from a closed TextReader.", "StreamReader");
    readonly UnreadText unread = new("");
    readonly TextDecoder decoder;
    readonly byte[] bytes;
    readonly bool leavesOpen;
    bool isReading, wasShort;

    public StreamReader(
        Stream stream, Encoding encoding = null, bool detectEncodingFromByteOrderMarks = true, int bufferSize = -1, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(stream);
        if (!stream.CanRead) throw new ArgumentException("Stream was not readable.");
        decoder = new TextDecoder(encoding ?? Encoding.UTF8, detectEncodingFromByteOrderMarks);
        (BaseStream, bytes, leavesOpen) = (stream, new byte[bufferSize == -1 ? 1024 : Math.Max(bufferSize, 128)], leaveOpen);
    }

    public StreamReader(Stream stream, bool detectEncodingFromByteOrderMarks) : this(stream, null, detectEncodingFromByteOrderMarks) { }

    public virtual Stream BaseStream { get; }
    public bool EndOfStream => Fill(() => unread.Count > 0).Count == 0;

    public override int Peek() => Fill(() => unread.Count > 0).Next;
    public override int Read() => Fill(() => unread.Count > 0).TakeOne();
    public override string ReadLine() => Fill(() => unread.HasLine).TakeLine();
    public override string ReadToEnd() => Fill(() => false).Take();

    public override int Read(char[] buffer, int index, int count) =>
        Fill(() => Has(count)).TakeInto(Validate(buffer, index, count).Span);

    public override Task<string> ReadToEndAsync(CancellationToken cancellationToken) =>
        Open().FillAsync(() => false, () => unread.Take(), cancellationToken).AsTask();

    public override ValueTask<int> ReadAsync(Memory<char> buffer, CancellationToken cancellationToken = default) =>
        Open().FillAsync(() => Has(buffer.Length), () => unread.TakeInto(buffer.Span), cancellationToken);

    private protected override ValueTask<string> ReadLineCoreAsync(CancellationToken token) =>
        Open().FillAsync(() => unread.HasLine, unread.TakeLine, token);

    public void DiscardBufferedData()
    {
        unread.Take();
        decoder.Reset();
    }

    protected override void Dispose(bool disposing)
    {
        if (lifetime.IsOpen && !leavesOpen) BaseStream.Close();
        lifetime.Close();
    }

    // After a short read the stream may have no more for now, so it is not asked again.
    bool Has(int count) => unread.Count >= count || (unread.Count > 0 && wasShort);

    StreamReader Open()
    {
        lifetime.Check(this);
        wasShort = false;
        return isReading
            ? throw new InvalidOperationException("The stream is currently in use by a previous operation on the stream.")
            : this;
    }

    bool Decode(int count)
    {
        unread.Add(decoder.Decode(bytes, count));
        wasShort = count < bytes.Length;
        return count > 0;
    }

    UnreadText Fill(Func<bool> isEnough)
    {
        Open();
        while (!isEnough() && Decode(BaseStream.Read(bytes, 0, bytes.Length))) { }
        return unread;
    }

    async ValueTask<T> FillAsync<T>(Func<bool> isEnough, Func<T> take, CancellationToken token)
    {
        isReading = true;
        try
        {
            while (!isEnough() && Decode(await BaseStream.ReadAsync(bytes.AsMemory(), token).ConfigureAwait(false))) { }
            return take();
        }
        finally { isReading = false; }
    }
}
