var client = new HttpClient(new Retry { InnerHandler = new Down() });
try { await client.PostAsync("http://a.invalid", new StringContent("body")); } catch (HttpRequestException e) { Console.WriteLine($"{e.Message} {e.StatusCode is null}"); }
var slow = client.GetAsync("http://a.invalid/slow");
client.CancelPendingRequests();
try { await slow; } catch (OperationCanceledException e) { Console.WriteLine($"{e.GetType().Name} {e.Message} {slow.Status}"); }
class Retry : DelegatingHandler { protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage r, CancellationToken t) { for (int i = 0; ; i++) try { return await base.SendAsync(r, t); } catch (HttpRequestException) when (i < 2) { Console.WriteLine("again"); } } }
class Down : HttpMessageHandler { protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage r, CancellationToken t) { await Task.Delay(r.Content == null ? 5000 : 1, t); throw new HttpRequestException("down " + await r.Content.ReadAsStringAsync()); } }
