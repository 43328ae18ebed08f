// A client that is given no handler is not here. It is a stand-in, as is the network behind HttpClientHandler.
namespace System.Net.Http;

public enum HttpCompletionOption { ResponseContentRead, ResponseHeadersRead }

public abstract class HttpMessageHandler : IDisposable
{
    protected internal abstract Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellationToken);
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }
}

public abstract class DelegatingHandler : HttpMessageHandler
{
    protected DelegatingHandler() { }
    protected DelegatingHandler(HttpMessageHandler innerHandler) => InnerHandler = innerHandler;

    public HttpMessageHandler InnerHandler { get; set; }

    protected internal override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellationToken)
    {
        // In an application, IHttpClientFactory assigns it.
        if (Model.IsInFragment) InnerHandler ??= Model.Outside<HttpMessageHandler>("InnerHandler");
        if (InnerHandler == null) throw new InvalidOperationException("The inner handler has not been assigned.");
        return InnerHandler.SendAsync(request, cancellationToken);
    }

    protected override void Dispose(bool disposing) => InnerHandler?.Dispose();
}

public class HttpClientHandler : HttpMessageHandler
{
    protected internal override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellationToken) =>
        Model.Outside<HttpMessageHandler>("HttpClientHandler").SendAsync(request, cancellationToken);
}

public class HttpMessageInvoker(HttpMessageHandler handler, bool disposeHandler = true) : IDisposable
{
    private protected readonly Lifetime lifetime = new("Cannot access a disposed object.", "System.Net.Http.HttpClient");

    public virtual Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellationToken)
    {
        lifetime.Check(this);
        return handler.SendAsync(request, cancellationToken);
    }

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        if (lifetime.IsOpen && disposeHandler) handler.Dispose();
        lifetime.Close();
    }
}

public class HttpClient(HttpMessageHandler handler, bool disposeHandler = true) : HttpMessageInvoker(handler, disposeHandler)
{
    CancellationTokenSource pending = new();
    bool hasStarted;

    public Uri BaseAddress { get; set => field = BeforeStart(value); }
    public TimeSpan Timeout { get; set => field = BeforeStart(value); } = TimeSpan.FromSeconds(100);
    public HttpRequestHeaders DefaultRequestHeaders { get; } = new();

    public Task<HttpResponseMessage> GetAsync(string requestUri, CancellationToken cancellationToken = default) =>
        GetAsync(Parse(requestUri), cancellationToken);
    public Task<HttpResponseMessage> GetAsync(Uri requestUri, CancellationToken cancellationToken = default) =>
        Send(HttpMethod.Get, requestUri, null, cancellationToken);
    public Task<HttpResponseMessage> GetAsync(string requestUri, HttpCompletionOption completionOption, CancellationToken cancellationToken = default) =>
        GetAsync(Parse(requestUri), completionOption, cancellationToken);
    public Task<HttpResponseMessage> GetAsync(Uri requestUri, HttpCompletionOption completionOption, CancellationToken cancellationToken = default) =>
        SendAsync(new HttpRequestMessage(HttpMethod.Get, requestUri), completionOption, cancellationToken);

    public Task<HttpResponseMessage> PostAsync(string requestUri, HttpContent content, CancellationToken cancellationToken = default) =>
        PostAsync(Parse(requestUri), content, cancellationToken);
    public Task<HttpResponseMessage> PostAsync(Uri requestUri, HttpContent content, CancellationToken cancellationToken = default) =>
        Send(HttpMethod.Post, requestUri, content, cancellationToken);
    public Task<HttpResponseMessage> PutAsync(string requestUri, HttpContent content, CancellationToken cancellationToken = default) =>
        PutAsync(Parse(requestUri), content, cancellationToken);
    public Task<HttpResponseMessage> PutAsync(Uri requestUri, HttpContent content, CancellationToken cancellationToken = default) =>
        Send(HttpMethod.Put, requestUri, content, cancellationToken);
    public Task<HttpResponseMessage> PatchAsync(string requestUri, HttpContent content, CancellationToken cancellationToken = default) =>
        Send(HttpMethod.Patch, Parse(requestUri), content, cancellationToken);
    public Task<HttpResponseMessage> DeleteAsync(string requestUri, CancellationToken cancellationToken = default) =>
        DeleteAsync(Parse(requestUri), cancellationToken);
    public Task<HttpResponseMessage> DeleteAsync(Uri requestUri, CancellationToken cancellationToken = default) =>
        Send(HttpMethod.Delete, requestUri, null, cancellationToken);

    public Task<string> GetStringAsync(string requestUri, CancellationToken cancellationToken = default) =>
        GetStringAsync(Parse(requestUri), cancellationToken);
    public Task<string> GetStringAsync(Uri requestUri, CancellationToken cancellationToken = default) =>
        ReadAsync(GetAsync(requestUri, cancellationToken), content => content.ReadAsStringAsync());
    public Task<byte[]> GetByteArrayAsync(string requestUri, CancellationToken cancellationToken = default) =>
        GetByteArrayAsync(Parse(requestUri), cancellationToken);
    public Task<byte[]> GetByteArrayAsync(Uri requestUri, CancellationToken cancellationToken = default) =>
        ReadAsync(GetAsync(requestUri, cancellationToken), content => content.ReadAsByteArrayAsync());
    public Task<Stream> GetStreamAsync(string requestUri, CancellationToken cancellationToken = default) =>
        GetStreamAsync(Parse(requestUri), cancellationToken);
    public Task<Stream> GetStreamAsync(Uri requestUri, CancellationToken cancellationToken = default) =>
        ReadAsync(GetAsync(requestUri, HttpCompletionOption.ResponseHeadersRead, cancellationToken), content => content.ReadAsStreamAsync());

    public Task<HttpResponseMessage> SendAsync(HttpRequestMessage request) => SendAsync(request, CancellationToken.None);

    public override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken cancellationToken) =>
        SendAsync(request, HttpCompletionOption.ResponseContentRead, cancellationToken);

    public Task<HttpResponseMessage> SendAsync(
        HttpRequestMessage request, HttpCompletionOption completionOption, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(request);
        lifetime.Check(this);
        if (request.WasSent)
            throw new InvalidOperationException("The request message was already sent. Cannot send the same request message multiple times.");
        request.WasSent = hasStarted = true;
        if (request.RequestUri is not { IsAbsoluteUri: true })
            request.RequestUri = new Uri(BaseAddress ?? throw new InvalidOperationException(
                "An invalid request URI was provided. Either the request URI must be an absolute URI or BaseAddress must be set."), request.RequestUri);
        foreach (var header in DefaultRequestHeaders)
            if (!request.Headers.Contains(header.Key)) request.Headers.Add(header.Key, header.Value);
        return ExchangeAsync(request, completionOption, cancellationToken);
    }

    public void CancelPendingRequests() => Interlocked.Exchange(ref pending, new CancellationTokenSource()).Cancel();

    protected override void Dispose(bool disposing)
    {
        pending.Cancel();
        base.Dispose(disposing);
    }

    internal static async Task<T> ReadAsync<T>(Task<HttpResponseMessage> sent, Func<HttpContent, Task<T>> read)
    {
        HttpResponseMessage response = await sent.ConfigureAwait(false);
        return await read(response.EnsureSuccessStatusCode().Content).ConfigureAwait(false);
    }

    static Uri Parse(string address) => string.IsNullOrEmpty(address) ? null : new Uri(address, UriKind.RelativeOrAbsolute);

    T BeforeStart<T>(T value) => !hasStarted ? value : throw new InvalidOperationException(
        "This instance has already started one or more requests. Properties can only be modified before sending the first request.");

    Task<HttpResponseMessage> Send(HttpMethod method, Uri address, HttpContent content, CancellationToken token) =>
        SendAsync(new HttpRequestMessage(method, address) { Content = content }, token);

    async Task<HttpResponseMessage> ExchangeAsync(HttpRequestMessage request, HttpCompletionOption option, CancellationToken token)
    {
        CancellationToken abandoned = pending.Token;
        using var any = CancellationTokenSource.CreateLinkedTokenSource(token, abandoned);
        any.CancelAfter(Timeout);
        try
        {
            HttpResponseMessage response = await base.SendAsync(request, any.Token).ConfigureAwait(false)
                ?? throw new InvalidOperationException("Handler did not return a response message.");
            if (option == HttpCompletionOption.ResponseContentRead && request.Method != HttpMethod.Head)
                await response.Content.LoadIntoBufferAsync(any.Token).ConfigureAwait(false);
            return response;
        }
        catch (OperationCanceledException canceled) when (token.IsCancellationRequested && canceled.CancellationToken != token)
        {
            throw new TaskCanceledException(canceled.Message, canceled, token);
        }
        catch (OperationCanceledException canceled) when (any.IsCancellationRequested && !token.IsCancellationRequested && !abandoned.IsCancellationRequested)
        {
            throw new TaskCanceledException(
                $"The request was canceled due to the configured HttpClient.Timeout of {Timeout.TotalSeconds} seconds elapsing.",
                new TimeoutException(canceled.Message, canceled), canceled.CancellationToken);
        }
        catch (HttpRequestException failure) when (any.IsCancellationRequested)
        {
            throw new TaskCanceledException("A task was canceled.", failure, token.IsCancellationRequested ? token : any.Token);
        }
    }
}
