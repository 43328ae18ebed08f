using System.Text;

namespace System.IO;

public abstract class TextWriter : IDisposable, IAsyncDisposable
{
    public static readonly TextWriter Null = new NullWriter();

    public static TextWriter Synchronized(TextWriter writer) => new SynchronizedWriter(writer);

    public abstract Encoding Encoding { get; }
    public virtual string NewLine { get; set; } = "\n";

    public virtual void Write(char value) { }
    public virtual void Write(string value) => Write(value?.ToCharArray());
    public virtual void Write(char[] buffer) => Write(buffer ?? [], 0, buffer?.Length ?? 0);
    public virtual void Write(ReadOnlySpan<char> buffer) => Write(buffer.ToArray());
    public virtual void Write(object value) { if (value != null) Write($"{value}"); }
    public virtual void Write(bool value) => Write(value.ToString());
    public virtual void Write(int value) => Write(value.ToString());
    public virtual void Write(uint value) => Write(value.ToString());
    public virtual void Write(long value) => Write(value.ToString());
    public virtual void Write(ulong value) => Write(value.ToString());
    public virtual void Write(float value) => Write(value.ToString());
    public virtual void Write(double value) => Write(value.ToString());
    public virtual void Write(decimal value) => Write(value.ToString());
    public virtual void Write(string format, params object[] arg) => Write(string.Format(format, arg));
    public virtual void Write(char[] buffer, int index, int count) => WriteUnits(TextReader.Validate(buffer, index, count).ToString());

    public virtual void WriteLine() => Write(NewLine.ToCharArray());
    public virtual void WriteLine(string value) => WriteWithNewLine(value);
    public virtual void WriteLine(char[] buffer) => WriteWithNewLine(new string(buffer));
    public virtual void WriteLine(ReadOnlySpan<char> buffer) => WriteWithNewLine(buffer.ToString());
    public virtual void WriteLine(char[] buffer, int index, int count) => WriteWithNewLine(TextReader.Validate(buffer, index, count).ToString());
    public virtual void WriteLine(object value) => WriteLine($"{value}");
    public virtual void WriteLine(char value) => EndLine(() => Write(value));
    public virtual void WriteLine(bool value) => EndLine(() => Write(value));
    public virtual void WriteLine(int value) => EndLine(() => Write(value));
    public virtual void WriteLine(uint value) => EndLine(() => Write(value));
    public virtual void WriteLine(long value) => EndLine(() => Write(value));
    public virtual void WriteLine(ulong value) => EndLine(() => Write(value));
    public virtual void WriteLine(float value) => EndLine(() => Write(value));
    public virtual void WriteLine(double value) => EndLine(() => Write(value));
    public virtual void WriteLine(decimal value) => EndLine(() => Write(value));
    public virtual void WriteLine(string format, params object[] arg) => WriteLine(string.Format(format, arg));

    public virtual Task WriteAsync(string value) => PutAsync(value, false, default);
    public virtual Task WriteAsync(char value) => PutAsync(value.ToString(), false, default);
    public Task WriteAsync(char[] buffer) => PutAsync(new string(buffer), false, default);
    public virtual Task WriteAsync(char[] buffer, int index, int count) => WriteAsync(TextReader.Validate(buffer, index, count));
    public virtual Task WriteAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        PutAsync(buffer.ToString(), false, cancellationToken);
    public virtual Task WriteAsync(StringBuilder value, CancellationToken cancellationToken = default) => PutAsync($"{value}", false, cancellationToken);

    public virtual Task WriteLineAsync(StringBuilder value, CancellationToken cancellationToken = default) => PutAsync($"{value}", true, cancellationToken);
    public virtual Task WriteLineAsync() => PutAsync("", true, default);
    public virtual Task WriteLineAsync(string value) => PutAsync(value, true, default);
    public virtual Task WriteLineAsync(char value) => PutAsync(value.ToString(), true, default);
    public Task WriteLineAsync(char[] buffer) => PutAsync(new string(buffer), true, default);
    public virtual Task WriteLineAsync(char[] buffer, int index, int count) => WriteLineAsync(TextReader.Validate(buffer, index, count));
    public virtual Task WriteLineAsync(ReadOnlyMemory<char> buffer, CancellationToken cancellationToken = default) =>
        PutAsync(buffer.ToString(), true, cancellationToken);

    public virtual void Flush() { }
    public virtual Task FlushAsync() => Start(Flush, default);

    public virtual Task FlushAsync(CancellationToken cancellationToken) =>
        cancellationToken.IsCancellationRequested ? Task.FromCanceled(cancellationToken) : FlushAsync();

    public void Dispose() => Dispose(true);
    public virtual void Close() => Dispose(true);
    public virtual async ValueTask DisposeAsync() => Dispose();
    protected virtual void Dispose(bool disposing) { }

    // What Console calls once its output has been redirected here.
    internal void WriteForConsole(string text, bool endsLine)
    {
        if (endsLine) WriteLine(text);
        else Write(text);
    }

    private protected virtual void WriteUnits(string text)
    {
        foreach (char unit in text) Write(unit);
    }

    private protected virtual void WriteWithNewLine(string text)
    {
        if (text != null) Write(text);
        Write(NewLine);
    }

    private protected virtual void EndLine(Action write)
    {
        write();
        WriteLine();
    }

    private protected virtual Task PutAsync(string text, bool endsLine, CancellationToken token) =>
        Start(() => WriteForConsole(text, endsLine), token);

    // How a blocking member is made async.
    private protected virtual Task Start(Action write, CancellationToken token) =>
        Task.Factory.StartNew(write, token, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);
}

// A writer that takes text whole, and whose async members finish at once.
internal abstract class DirectWriter : TextWriter
{
    public override void Write(char value) => WriteUnits(value.ToString());
    public override void Write(string value) => WriteUnits(value ?? "");

    private protected override Task Start(Action write, CancellationToken token)
    {
        if (token.IsCancellationRequested) return Task.FromCanceled(token);
        write();
        return Task.CompletedTask;
    }
}

internal class ConsoleWriter : DirectWriter
{
    readonly Lock gate = Model.NewLock();

    private protected override void EndLine(Action write) { lock (gate) base.EndLine(write); }
    public override Encoding Encoding => Encoding.Default;
    private protected override void WriteUnits(string text) => Model.Print(text, this is ErrorWriter);
    private protected override void WriteWithNewLine(string text) => WriteUnits(text + NewLine);
}

internal sealed class SynchronizedWriter(TextWriter inner) : DirectWriter
{
    readonly Lock gate = Model.NewLock();

    public override Encoding Encoding => inner.Encoding;
    public override void Flush() { lock (gate) inner.Flush(); }
    protected override void Dispose(bool disposing) { lock (gate) inner.Dispose(); }
    private protected override void WriteUnits(string text) { lock (gate) inner.Write(text); }
    private protected override void EndLine(Action write) { lock (gate) base.EndLine(write); }
    private protected override void WriteWithNewLine(string text) { lock (gate) inner.WriteLine(text); }
}

internal sealed class ErrorWriter : ConsoleWriter;

internal sealed class NullWriter : ConsoleWriter
{
    private protected override void WriteUnits(string text) { }
}

public class StringWriter(StringBuilder sb) : DirectWriter
{
    readonly Lifetime lifetime = new("Cannot write to a closed TextWriter.");
    readonly StringBuilder builder = sb ?? throw new ArgumentNullException("sb");

    public StringWriter() : this(new StringBuilder()) { }

    public override Encoding Encoding => Encoding.Unicode;
    public virtual StringBuilder GetStringBuilder() => builder;
    public override string ToString() => builder.ToString();
    protected override void Dispose(bool disposing) => lifetime.Close();

    private protected override void WriteUnits(string text)
    {
        lifetime.Check(this);
        builder.Append(text);
    }
}

// It holds back as much as .NET does, since a lost flush shows.
public class StreamWriter : DirectWriter
{
    public static new readonly StreamWriter Null = new(Stream.Null);
    readonly Lifetime lifetime = new("Cannot write to a closed TextWriter.", "StreamWriter");
    readonly Encoding encoding;
    readonly int size;
    readonly bool leavesOpen;
    byte[] preamble;
    string held = "", halfPair = "";
    bool isWriting;

    public StreamWriter(Stream stream, Encoding encoding = null, int bufferSize = -1, bool leaveOpen = false)
    {
        ArgumentNullException.ThrowIfNull(stream);
        if (!stream.CanWrite) throw new ArgumentException("Stream was not writable.");
        this.encoding = encoding ?? new UTF8Encoding(false);
        preamble = stream.CanSeek && stream.Position > 0 ? [] : this.encoding.GetPreamble();
        (BaseStream, size, leavesOpen) = (stream, bufferSize == -1 ? 1024 : Math.Max(bufferSize, 128), leaveOpen);
    }

    public virtual Stream BaseStream { get; }
    public override Encoding Encoding => encoding;

    public virtual bool AutoFlush
    {
        get;
        set
        {
            field = value;
            if (value) Flush();
        }
    }

    public override void Flush() => Open().Send("", true);
    public override Task FlushAsync() => Open().SendAsync("", true, default);

    public override async ValueTask DisposeAsync()
    {
        try { if (lifetime.IsOpen) await FlushAsync().ConfigureAwait(false); }
        finally { CloseStream(); }
    }

    protected override void Dispose(bool disposing)
    {
        try { if (lifetime.IsOpen) Flush(); }
        finally { CloseStream(); }
    }

    private protected override void WriteUnits(string text) => Open().Send(text, AutoFlush);
    private protected override void WriteWithNewLine(string text) => WriteUnits(text + NewLine);

    private protected override Task PutAsync(string text, bool endsLine, CancellationToken token) =>
        token.IsCancellationRequested ? Task.FromCanceled(token) : Open().SendAsync(endsLine ? text + NewLine : text, AutoFlush, token);

    StreamWriter Open()
    {
        lifetime.Check(this);
        return isWriting
            ? throw new InvalidOperationException("The stream is currently in use by a previous operation on the stream.")
            : this;
    }

    void CloseStream()
    {
        if (leavesOpen || !lifetime.IsOpen) return;
        lifetime.Close();
        BaseStream.Close();
    }

    void Send(string text, bool flushes)
    {
        held += text;
        while (NextBlock(flushes) is { } block) BaseStream.Write(block.AsSpan());
        if (flushes) BaseStream.Flush();
    }

    async Task SendAsync(string text, bool flushes, CancellationToken token)
    {
        held += text;
        isWriting = true;
        try
        {
            while (NextBlock(flushes) is { } block) await BaseStream.WriteAsync(block.AsMemory(), token).ConfigureAwait(false);
            if (flushes) await BaseStream.FlushAsync(token).ConfigureAwait(false);
        }
        finally { isWriting = false; }
    }

    // The next bytes that are due at the stream, or null.
    byte[] NextBlock(bool flushes)
    {
        if (held.Length <= size && !flushes) return null;
        if (preamble is { Length: > 0 } mark)
        {
            preamble = [];
            return mark;
        }
        if (held == "") return null;
        int count = Math.Min(size, held.Length);
        string text = halfPair + held[..count];
        held = held[count..];
        halfPair = char.IsHighSurrogate(text[^1]) ? text[^1..] : "";
        return encoding.GetBytes(text[..^halfPair.Length]);
    }
}
