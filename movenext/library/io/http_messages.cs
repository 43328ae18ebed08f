using System.Collections;
using System.Text;

namespace System.Net.Http
{
    public class HttpMethod(string method)
    {
        public static HttpMethod Get { get; } = new("GET");
        public static HttpMethod Post { get; } = new("POST");
        public static HttpMethod Put { get; } = new("PUT");
        public static HttpMethod Patch { get; } = new("PATCH");
        public static HttpMethod Delete { get; } = new("DELETE");
        public static HttpMethod Head { get; } = new("HEAD");
        public static HttpMethod Options { get; } = new("OPTIONS");

        public string Method => method;
        public override string ToString() => method;
        public override int GetHashCode() => method.ToUpperInvariant().GetHashCode();
        public override bool Equals(object obj) => obj is HttpMethod other && method.Equals(other.Method, StringComparison.OrdinalIgnoreCase);
        public static bool operator ==(HttpMethod left, HttpMethod right) => Equals(left, right);
        public static bool operator !=(HttpMethod left, HttpMethod right) => !Equals(left, right);
    }

    public class HttpRequestMessage(HttpMethod method, Uri requestUri) : IDisposable
    {
        internal bool WasSent;

        public HttpRequestMessage() : this(HttpMethod.Get, (Uri)null) { }

        public HttpRequestMessage(HttpMethod method, string requestUri)
            : this(method, string.IsNullOrEmpty(requestUri) ? null : new Uri(requestUri, UriKind.RelativeOrAbsolute)) { }

        public HttpMethod Method { get; set; } = method;
        public Uri RequestUri { get; set; } = requestUri;
        public HttpContent Content { get; set; }
        public HttpRequestHeaders Headers { get; } = new();
        public void Dispose() => Content?.Dispose();
        public override string ToString() => throw Model.NotModeled("HttpRequestMessage.ToString");
    }

    public class HttpResponseMessage(HttpStatusCode statusCode = HttpStatusCode.OK) : IDisposable
    {
        public HttpStatusCode StatusCode { get; set; } = statusCode;
        public string ReasonPhrase { get => field ?? HttpPhrases.Of(StatusCode); set; }
        public HttpContent Content { get => field ??= new ByteArrayContent([]); set; }
        public HttpRequestMessage RequestMessage { get; set; }
        public HttpResponseHeaders Headers { get; } = new();
        public bool IsSuccessStatusCode => (int)StatusCode is >= 200 and <= 299;

        public HttpResponseMessage EnsureSuccessStatusCode()
        {
            if (IsSuccessStatusCode) return this;
            string phrase = string.IsNullOrWhiteSpace(ReasonPhrase) ? "" : $" ({ReasonPhrase})";
            throw new HttpRequestException($"Response status code does not indicate success: {(int)StatusCode}{phrase}.", null, StatusCode);
        }

        public void Dispose() => Content.Dispose();
        public override string ToString() => throw Model.NotModeled("HttpResponseMessage.ToString");
    }

    public abstract class HttpContent : IDisposable
    {
        readonly Lifetime lifetime;
        byte[] buffered;
        Stream opened;

        protected HttpContent()
        {
            lifetime = new Lifetime("Cannot access a disposed object.", GetType().ToString());
            Headers = new HttpContentHeaders(() => buffered?.Length ?? (TryComputeLength(out long length) ? length : (long?)null));
        }

        public HttpContentHeaders Headers { get; }
        protected abstract Task SerializeToStreamAsync(Stream stream, TransportContext context);
        protected internal abstract bool TryComputeLength(out long length);

        protected virtual Task SerializeToStreamAsync(Stream stream, TransportContext context, CancellationToken cancellationToken) =>
            SerializeToStreamAsync(stream, context);

        public Task CopyToAsync(Stream stream, CancellationToken cancellationToken = default)
        {
            lifetime.Check(this);
            return buffered == null
                ? SerializeToStreamAsync(stream, null, cancellationToken)
                : stream.WriteAsync(buffered.AsMemory(), cancellationToken).AsTask();
        }

        public Task LoadIntoBufferAsync(CancellationToken cancellationToken = default) => ReadAsByteArrayAsync(cancellationToken);

        public Task<byte[]> ReadAsByteArrayAsync(CancellationToken cancellationToken = default) =>
            ReadAs(bytes => bytes[..], cancellationToken);

        public Task<string> ReadAsStringAsync(CancellationToken cancellationToken = default) =>
            ReadAs(bytes => new StreamReader(new MemoryStream(bytes), TextEncoding).ReadToEnd(), cancellationToken);

        public Task<Stream> ReadAsStreamAsync(CancellationToken cancellationToken = default)
        {
            lifetime.Check(this);
            return buffered == null && Unbuffered is { } stream
                ? Task.FromResult(stream)
                : ReadAs(bytes => opened ??= new MemoryStream(bytes, false), cancellationToken);
        }

        public void Dispose() => Dispose(true);

        protected virtual void Dispose(bool disposing)
        {
            opened?.Dispose();
            lifetime.Close();
        }

        private protected virtual Stream Unbuffered => null;

        Encoding TextEncoding => Headers.ContentType?.CharSet switch
        {
            null or "utf-8" => Encoding.UTF8,
            "us-ascii" => Encoding.ASCII,
            "utf-16" => Encoding.Unicode,
            string other => throw Model.NotModeled($"the character set {other}"),
        };

        Task<T> ReadAs<T>(Func<byte[], T> convert, CancellationToken token)
        {
            lifetime.Check(this);
            return ReadAsync(convert, token);
        }

        async Task<T> ReadAsync<T>(Func<byte[], T> convert, CancellationToken token)
        {
            if (buffered == null)
            {
                var copy = new MemoryStream();
                try { await SerializeToStreamAsync(copy, null, token).ConfigureAwait(false); }
                catch (Exception failure) when (failure is IOException or ObjectDisposedException)
                {
                    throw new HttpRequestException("Error while copying content to a stream.", failure);
                }
                buffered = copy.ToArray();
            }
            return convert(buffered);
        }
    }

    public class ByteArrayContent(byte[] content) : HttpContent
    {
        protected override Task SerializeToStreamAsync(Stream stream, TransportContext context) => stream.WriteAsync(content, 0, content.Length);
        protected internal override bool TryComputeLength(out long length) => (length = content.Length) >= 0;
    }

    public class StringContent : ByteArrayContent
    {
        public StringContent(string content, Encoding encoding = null, string mediaType = null)
            : base((encoding ?? Encoding.UTF8).GetBytes(content ?? throw new ArgumentNullException("content"))) =>
            Headers.ContentType = new MediaTypeHeaderValue(mediaType ?? "text/plain", (encoding ?? Encoding.UTF8).WebName);
    }

    public class FormUrlEncodedContent : ByteArrayContent
    {
        public FormUrlEncodedContent(IEnumerable<KeyValuePair<string, string>> nameValueCollection)
            : base(Encoding.ASCII.GetBytes(string.Join("&", nameValueCollection.Select(pair => $"{Encode(pair.Key)}={Encode(pair.Value)}")))) =>
            Headers.ContentType = new MediaTypeHeaderValue("application/x-www-form-urlencoded");

        static string Encode(string text) => Uri.EscapeDataString(text ?? "").Replace("%20", "+");
    }

    public class StreamContent(Stream content) : HttpContent
    {
        private protected override Stream Unbuffered => content;
        protected override Task SerializeToStreamAsync(Stream stream, TransportContext context) => content.CopyToAsync(stream);

        protected override Task SerializeToStreamAsync(Stream stream, TransportContext context, CancellationToken cancellationToken) =>
            content.CopyToAsync(stream, cancellationToken);

        protected internal override bool TryComputeLength(out long length) => (length = content.CanSeek ? content.Length : -1) >= 0;

        protected override void Dispose(bool disposing)
        {
            content.Dispose();
            base.Dispose(disposing);
        }
    }
}

namespace System.Net
{
    public abstract class TransportContext;
}

namespace System.Net.Http.Headers
{
    // Values are kept as they were written. A typed property parses its header each time.
    public abstract class HttpHeaders : IEnumerable<KeyValuePair<string, IEnumerable<string>>>
    {
        readonly Dictionary<string, List<string>> values = new(StringComparer.OrdinalIgnoreCase);

        public void Add(string name, string value) => ValuesOf(Placed(name)).Add(value ?? "");
        public void Add(string name, IEnumerable<string> values) => ValuesOf(Placed(name)).AddRange(values);
        public bool Contains(string name) => TryGetValues(name, out _);
        public bool Remove(string name) => values.Remove(name);
        public void Clear() => values.Clear();

        public bool TryAddWithoutValidation(string name, string value) => TryAddWithoutValidation(name, new[] { value ?? "" });

        public bool TryAddWithoutValidation(string name, IEnumerable<string> values)
        {
            if (Belongs(name)) Add(name, values);
            return Belongs(name);
        }

        public bool TryGetValues(string name, out IEnumerable<string> values)
        {
            values = this.values.GetValueOrDefault(name) is { Count: > 0 } found ? found.ToArray() : null;
            return values != null;
        }

        public IEnumerable<string> GetValues(string name) =>
            TryGetValues(name, out IEnumerable<string> found) ? found : throw new InvalidOperationException("The given header was not found.");

        public IEnumerator<KeyValuePair<string, IEnumerable<string>>> GetEnumerator() =>
            values.Keys.Where(Contains).Select(name => KeyValuePair.Create(name, GetValues(name))).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        public override string ToString() => string.Concat(this.Select(header => $"{header.Key}: {string.Join(", ", header.Value)}\n"));

        bool Belongs(string name) => this is HttpContentHeaders
            || !Regex.IsMatch(name, "^(Allow|Content-(Disposition|Encoding|Language|Length|Location|MD5|Range|Type)|Expires|Last-Modified)$", RegexOptions.IgnoreCase);

        string Placed(string name) => Belongs(name) ? name : throw new InvalidOperationException(
            $"Misused header name, '{name}'. Make sure request headers are used with HttpRequestMessage, response headers "
            + "with HttpResponseMessage, and content headers with HttpContent objects.");

        internal List<string> ValuesOf(string name) => values.TryGetValue(name, out List<string> found) ? found : values[name] = [];
        private protected string Get(string name) => values.GetValueOrDefault(name)?.FirstOrDefault();

        private protected void Set(string name, object value)
        {
            Remove(name);
            if (value != null) Add(name, value.ToString());
        }
    }

    public sealed class HttpRequestHeaders : HttpHeaders
    {
        public HttpHeaderValueCollection<MediaTypeWithQualityHeaderValue> Accept => new(this, "Accept");
        public HttpHeaderValueCollection<ProductInfoHeaderValue> UserAgent => new(this, "User-Agent");

        public AuthenticationHeaderValue Authorization
        {
            get => Get("Authorization")?.Split(' ', 2) is { } parts ? new AuthenticationHeaderValue(parts[0], parts.ElementAtOrDefault(1)) : null;
            set => Set("Authorization", value);
        }
    }

    public sealed class HttpResponseHeaders : HttpHeaders
    {
        public Uri Location
        {
            get => Get("Location") is { } text ? new Uri(text, UriKind.RelativeOrAbsolute) : null;
            set => Set("Location", value?.OriginalString);
        }

        public RetryConditionHeaderValue RetryAfter
        {
            get => Get("Retry-After") is { } text ? new RetryConditionHeaderValue(TimeSpan.FromSeconds(int.Parse(text))) : null;
            set => Set("Retry-After", value);
        }
    }

    public sealed class HttpContentHeaders(Func<long?> measure) : HttpHeaders
    {
        public long? ContentLength
        {
            get => Get("Content-Length") is { } text ? long.Parse(text) : ContentLength = measure();
            set => Set("Content-Length", value);
        }

        public MediaTypeHeaderValue ContentType
        {
            get => Get("Content-Type")?.Split("; charset=") is { } parts ? new MediaTypeHeaderValue(parts[0], parts.ElementAtOrDefault(1)) : null;
            set => Set("Content-Type", value);
        }
    }

    public sealed class HttpHeaderValueCollection<T>(HttpHeaders headers, string name)
    {
        public int Count => headers.ValuesOf(name).Count;
        public void Add(T item) => headers.Add(name, item.ToString());
        public void ParseAdd(string input) => headers.Add(name, input);
        public void Clear() => headers.Remove(name);
        public override string ToString() => string.Join(name == "User-Agent" ? " " : ", ", headers.ValuesOf(name));
    }

    public class AuthenticationHeaderValue(string scheme, string parameter = null)
    {
        public string Scheme => scheme;
        public string Parameter => parameter;
        public override string ToString() => $"{scheme} {parameter}".TrimEnd();
    }

    public class MediaTypeHeaderValue(string mediaType, string charSet = null)
    {
        public string MediaType => mediaType;
        public string CharSet => charSet;
        public override string ToString() => charSet == null ? mediaType : $"{mediaType}; charset={charSet}";
    }

    public sealed class MediaTypeWithQualityHeaderValue(string mediaType) : MediaTypeHeaderValue(mediaType);

    public class ProductInfoHeaderValue(string productName, string productVersion)
    {
        public override string ToString() => $"{productName}/{productVersion}";
    }

    public class RetryConditionHeaderValue(TimeSpan delta)
    {
        public TimeSpan? Delta => delta;
        public override string ToString() => $"{(int)delta.TotalSeconds}";
    }
}
