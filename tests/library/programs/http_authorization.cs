using System.Net;
var client = new HttpClient(new Auth(new Server()));
var results = await Task.WhenAll(client.GetAsync("http://x.invalid/a"), client.GetAsync("http://x.invalid/b"));
foreach (var r in results) Console.WriteLine($"{(int)r.StatusCode} {r.Headers.GetValues("X-User").First()}");
Console.WriteLine(Auth.Logins);
class Auth(HttpMessageHandler inner) : DelegatingHandler(inner)
{
    public static int Logins;
    readonly Lazy<Task<string>> token = new(async () => { Logins++; await Task.Delay(20); return "ann"; });
    protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken ct)
    {
        request.Headers.Authorization = new("Bearer", await token.Value);
        request.Headers.UserAgent.ParseAdd("demo/1.0");
        return await base.SendAsync(request, ct);
    }
}
class Server : HttpMessageHandler
{
    protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken ct)
    {
        var response = new HttpResponseMessage(request.Headers.Authorization is null ? HttpStatusCode.Unauthorized : HttpStatusCode.Accepted) { RequestMessage = request };
        response.Headers.Add("X-User", request.Headers.Authorization?.Parameter);
        return Task.FromResult(response);
    }
}
