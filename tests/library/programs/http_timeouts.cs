using System.Net;
using var client = new HttpClient(new Slow()) { Timeout = TimeSpan.FromMilliseconds(200) };
for (int attempt = 1; attempt <= 2; attempt++)
{
    try { await client.PostAsync("http://slow.invalid", new FormUrlEncodedContent(new Dictionary<string, string> { ["name"] = "a b", ["n"] = $"{attempt}" })); }
    catch (TaskCanceledException e) when (e.InnerException is TimeoutException) { Console.WriteLine($"timeout {attempt}"); }
}
class Slow : HttpMessageHandler
{
    protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken ct)
    {
        Console.WriteLine($"{request.Method} {await request.Content!.ReadAsStringAsync()}");
        await Task.Delay(Timeout.Infinite, ct);
        return new(HttpStatusCode.OK);
    }
}
