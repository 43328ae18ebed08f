using System.Net;
using System.Net.Http.Headers;
using System.Net.Http.Json;
using System.Text;

async Task Try(Func<Task> action)
{
    try { await action(); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message} {e.InnerException?.GetType().Name} {(e as HttpRequestException)?.StatusCode}"); }
}

var client = new HttpClient(new Stamp { InnerHandler = new Shop() }) { BaseAddress = new Uri("http://shop.invalid/"), Timeout = TimeSpan.FromSeconds(3) };
client.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", "t");
client.DefaultRequestHeaders.Accept.Add(new MediaTypeWithQualityHeaderValue("text/plain"));
Console.WriteLine(await client.GetStringAsync("headers"));
using (var echoed = await client.PostAsJsonAsync("echo", new Item(3, "pen")))
    Console.WriteLine($"{await echoed.Content.ReadAsStringAsync()} {echoed.Content.Headers.ContentType} {echoed.Content.Headers.ContentLength} {await echoed.Content.ReadFromJsonAsync<Item>()}");
await Try(() => client.GetStringAsync("missing"));
await Try(() => client.GetAsync("slow"));
await Try(() => client.GetAsync("slow", new CancellationTokenSource(50).Token));
var request = new HttpRequestMessage(HttpMethod.Put, "busy");
var busy = await client.SendAsync(request);
Console.WriteLine($"{busy.StatusCode} {busy.ReasonPhrase} {busy.Headers.RetryAfter.Delta} {request.RequestUri} {request.Method == HttpMethod.Put}");
await Try(() => client.SendAsync(request));
await Try(async () => client.Timeout = TimeSpan.FromSeconds(1));
var gone = await client.GetAsync("headers");
gone.Dispose();
await Try(() => gone.Content.ReadAsStringAsync());
client.Dispose();
await Try(() => client.GetAsync("headers"));
for (int code = 100; code < 520; code++)
    if (new HttpResponseMessage((HttpStatusCode)code).ReasonPhrase is { } phrase) Console.Write($"{code} {(HttpStatusCode)code} {phrase}; ");

record Item(int Id, string Name);

class Stamp : DelegatingHandler
{
    protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken token)
    {
        request.Headers.Add("X-Trace", "7");
        return base.SendAsync(request, token);
    }
}

class Shop : HttpMessageHandler
{
    protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken token)
    {
        string path = request.RequestUri.AbsolutePath;
        await Task.Delay(path == "/slow" ? 60000 : 5, token);
        return path switch
        {
            "/headers" => new() { Content = new StringContent($"{request.Headers.Authorization} {request.Headers.Accept} {request.Headers.GetValues("x-trace").Single()}") },
            "/echo" => new(HttpStatusCode.Created) { Content = new StringContent(await request.Content.ReadAsStringAsync(), Encoding.UTF8, "application/json") },
            "/busy" => new(HttpStatusCode.TooManyRequests) { Headers = { RetryAfter = new RetryConditionHeaderValue(TimeSpan.FromSeconds(2)) } },
            _ => new(HttpStatusCode.NotFound),
        };
    }
    protected override void Dispose(bool disposing) => Console.WriteLine("handler disposed");
}
