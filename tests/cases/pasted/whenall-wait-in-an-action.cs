public class FeedController : ApiController
{
    public string[] Get()
    {
        var tasks = new[] { "a", "b" }.Select(FetchAsync).ToArray();
        return Task.WhenAll(tasks).Result;
    }
    async Task<string> FetchAsync(string feed) => await _http.GetStringAsync(feed);
}
