using System.Text.RegularExpressions;

namespace System.Text.Json
{
    public enum JsonSerializerDefaults { General, Web }

    public abstract class JsonNamingPolicy
    {
        public static JsonNamingPolicy CamelCase { get; } = new Policy(name =>
            Regex.Replace(name, @"^\p{Lu}(\p{Lu}*(?=\p{Lu}| |$))?", head => head.Value.ToLowerInvariant()));

        public static JsonNamingPolicy SnakeCaseLower { get; } = new Policy(name => Separated(name, "_").ToLowerInvariant());
        public static JsonNamingPolicy SnakeCaseUpper { get; } = new Policy(name => Separated(name, "_").ToUpperInvariant());
        public static JsonNamingPolicy KebabCaseLower { get; } = new Policy(name => Separated(name, "-").ToLowerInvariant());

        public abstract string ConvertName(string name);

        static string Separated(string name, string mark) =>
            Regex.Replace(name, @"(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})", mark);

        sealed class Policy(Func<string, string> convert) : JsonNamingPolicy
        {
            public override string ConvertName(string name) => convert(name);
        }
    }

    public sealed class JsonSerializerOptions(JsonSerializerDefaults defaults = JsonSerializerDefaults.General)
    {
        volatile bool isUsed;

        public static JsonSerializerOptions Default { get; } = new JsonSerializerOptions().Use();
        public static JsonSerializerOptions Web { get; } = new JsonSerializerOptions(JsonSerializerDefaults.Web).Use();

        public JsonNamingPolicy PropertyNamingPolicy { get; set => field = Unused(value); } = defaults == JsonSerializerDefaults.Web ? JsonNamingPolicy.CamelCase : null;
        public bool PropertyNameCaseInsensitive { get; set => field = Unused(value); } = defaults == JsonSerializerDefaults.Web;
        public bool WriteIndented { get; set => field = Unused(value); }
        public bool IncludeFields { get; set => field = Unused(value); }
        public JsonIgnoreCondition DefaultIgnoreCondition { get; set => field = Unused(value); }
        public IList<JsonConverter> Converters { get; } = new List<JsonConverter>();

        internal JsonSerializerOptions Use()
        {
            isUsed = true;
            return this;
        }

        T Unused<T>(T value) => !isUsed ? value : throw new InvalidOperationException(
            "This JsonSerializerOptions instance is read-only or has already been used in serialization or deserialization.");

        internal bool ReadsQuotedNumbers => defaults == JsonSerializerDefaults.Web;

        internal bool NamesEnums => Converters.All(converter => converter is JsonStringEnumConverter)
            ? Converters.Count > 0
            : throw Model.NotModeled("a JsonConverter");
    }

    public sealed class JsonDocument : IDisposable
    {
        readonly Lifetime lifetime = new("Cannot access a disposed object.", "JsonDocument");
        readonly JsonElement root;

        JsonDocument(string json) => root = JsonCodec.Parse(json, lifetime);

        public JsonElement RootElement
        {
            get
            {
                lifetime.Check(this);
                return root;
            }
        }

        public static JsonDocument Parse(string json) => new(json);
        public static JsonDocument Parse(ReadOnlyMemory<byte> utf8Json) => new(Encoding.UTF8.GetString(utf8Json.Span));
        public static JsonDocument Parse(Stream utf8Json) => new(new StreamReader(utf8Json).ReadToEnd());

        public static async Task<JsonDocument> ParseAsync(Stream utf8Json, CancellationToken cancellationToken = default) =>
            new(await new StreamReader(utf8Json).ReadToEndAsync(cancellationToken).ConfigureAwait(false));

        public void Dispose() => lifetime.Close();
    }

    public static class JsonSerializer
    {
        public static string Serialize<TValue>(TValue value, JsonSerializerOptions options = null) =>
            JsonCodec.Write(value, (options ?? new()).Use());

        public static byte[] SerializeToUtf8Bytes<TValue>(TValue value, JsonSerializerOptions options = null) =>
            Encoding.UTF8.GetBytes(Serialize(value, options));

        public static TValue Deserialize<TValue>(string json, JsonSerializerOptions options = null) =>
            JsonCodec.Read<TValue>(json ?? throw new ArgumentNullException("json"), (options ?? new()).Use());

        public static TValue Deserialize<TValue>(ReadOnlySpan<byte> utf8Json, JsonSerializerOptions options = null) =>
            Deserialize<TValue>(Encoding.UTF8.GetString(utf8Json), options);

        public static TValue Deserialize<TValue>(Stream utf8Json, JsonSerializerOptions options = null) =>
            Deserialize<TValue>(new StreamReader(utf8Json).ReadToEnd(), options);

        public static TValue Deserialize<TValue>(this JsonElement element, JsonSerializerOptions options = null) =>
            Deserialize<TValue>(element.GetRawText(), options);

        public static void Serialize<TValue>(Stream utf8Json, TValue value, JsonSerializerOptions options = null) =>
            utf8Json.Write(SerializeToUtf8Bytes(value, options));

        public static async Task SerializeAsync<TValue>(
            Stream utf8Json, TValue value, JsonSerializerOptions options = null, CancellationToken cancellationToken = default) =>
            await utf8Json.WriteAsync(SerializeToUtf8Bytes(value, options).AsMemory(), cancellationToken).ConfigureAwait(false);

        public static async ValueTask<TValue> DeserializeAsync<TValue>(
            Stream utf8Json, JsonSerializerOptions options = null, CancellationToken cancellationToken = default)
        {
            var reader = new StreamReader(utf8Json, Encoding.UTF8, false, 16384);
            return Deserialize<TValue>(await reader.ReadToEndAsync(cancellationToken).ConfigureAwait(false), options);
        }

        // Only a stream that is all there at once, since .NET gives each item as soon as it has arrived.
        public static async IAsyncEnumerable<TValue> DeserializeAsyncEnumerable<TValue>(
            Stream utf8Json, JsonSerializerOptions options = null, [EnumeratorCancellation] CancellationToken cancellationToken = default)
        {
            ValueTask<TValue[]> all = DeserializeAsync<TValue[]>(utf8Json, options, cancellationToken);
            if (!all.IsCompletedSuccessfully) throw Model.NotModeled("DeserializeAsyncEnumerable on a stream that is slow or malformed");
            foreach (TValue item in await all) yield return item;
        }
    }
}

namespace System.Text.Json.Serialization
{
    public enum JsonIgnoreCondition { Never, Always, WhenWritingDefault, WhenWritingNull }
    public abstract class JsonConverter;
    public class JsonStringEnumConverter : JsonConverter;
}
