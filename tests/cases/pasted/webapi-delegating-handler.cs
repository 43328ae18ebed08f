using System.Web.Http;
public class RetryHandler : DelegatingHandler
{
    protected override async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, CancellationToken token)
    {
        HttpResponseMessage response = null;
        for (int i = 0; i < 3; i++)
        {
            response = await base.SendAsync(request, token);
            if (response.IsSuccessStatusCode) return response;
        }
        return response;
    }
}
