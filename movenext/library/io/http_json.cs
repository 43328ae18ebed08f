using System.Text;

namespace System.Net.Http.Json;

public sealed class JsonContent : HttpContent
{
    readonly Func<string> serialize;

    JsonContent(Func<string> serialize)
    {
        this.serialize = serialize;
        Headers.ContentType = new MediaTypeHeaderValue("application/json", "utf-8");
    }

    public static JsonContent Create<T>(T inputValue, MediaTypeHeaderValue mediaType = null, JsonSerializerOptions options = null) =>
        new(() => JsonSerializer.Serialize(inputValue, options ?? JsonSerializerOptions.Web));

    protected override Task SerializeToStreamAsync(Stream stream, TransportContext context) =>
        stream.WriteAsync(Encoding.UTF8.GetBytes(serialize()).AsMemory()).AsTask();

    protected internal override bool TryComputeLength(out long length) => (length = 0) > 0;
}

public static class HttpContentJsonExtensions
{
    public static Task<T> ReadFromJsonAsync<T>(this HttpContent content, CancellationToken cancellationToken = default) =>
        content.ReadFromJsonAsync<T>(null, cancellationToken);

    public static async Task<T> ReadFromJsonAsync<T>(
        this HttpContent content, JsonSerializerOptions options, CancellationToken cancellationToken = default) =>
        JsonSerializer.Deserialize<T>(await content.ReadAsStringAsync(cancellationToken).ConfigureAwait(false), options ?? JsonSerializerOptions.Web);
}

public static class HttpClientJsonExtensions
{
    public static Task<TValue> GetFromJsonAsync<TValue>(this HttpClient client, string requestUri, CancellationToken cancellationToken = default) =>
        client.GetFromJsonAsync<TValue>(requestUri, null, cancellationToken);

    public static Task<TValue> GetFromJsonAsync<TValue>(
        this HttpClient client, string requestUri, JsonSerializerOptions options, CancellationToken cancellationToken = default) =>
        HttpClient.ReadAsync(client.GetAsync(requestUri, cancellationToken), content => content.ReadFromJsonAsync<TValue>(options));

    public static Task<HttpResponseMessage> PostAsJsonAsync<TValue>(
        this HttpClient client, string requestUri, TValue value, CancellationToken cancellationToken = default) =>
        client.PostAsync(requestUri, JsonContent.Create(value), cancellationToken);

    public static Task<HttpResponseMessage> PutAsJsonAsync<TValue>(
        this HttpClient client, string requestUri, TValue value, CancellationToken cancellationToken = default) =>
        client.PutAsync(requestUri, JsonContent.Create(value), cancellationToken);
}
