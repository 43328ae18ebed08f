public class ProxyController : ApiController
{
    private static readonly HttpClient Client = new HttpClient();
    public string Get(string url)
    {
        var response = Client.GetAsync(url).Result;
        if (!response.IsSuccessStatusCode) throw new HttpResponseException(response.StatusCode);
        return response.Content.ReadAsStringAsync().Result;
    }
}
