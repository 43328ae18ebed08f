using System.Net;
using var client = new HttpClient(new Events());
using var response = await client.GetAsync("http://feed.invalid/", HttpCompletionOption.ResponseHeadersRead);
Console.WriteLine($"{response.Content.Headers.ContentType?.MediaType} {response.Content.Headers.ContentLength}");
await using var body = await response.Content.ReadAsStreamAsync();
using var reader = new StreamReader(body);
while (!reader.EndOfStream) { var line = await reader.ReadLineAsync(); if (line!.StartsWith("data:")) Console.WriteLine(line[5..].Trim()); }
class Events : HttpClientHandler
{
    protected override Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken ct)
    {
        var content = new StreamContent(new MemoryStream("data: one\n\ndata: two\n\n"u8.ToArray()));
        content.Headers.ContentType = new System.Net.Http.Headers.MediaTypeHeaderValue("text/event-stream");
        return Task.FromResult(new HttpResponseMessage(HttpStatusCode.OK) { Content = content });
    }
}
