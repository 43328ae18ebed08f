public class MvcApplication : System.Web.HttpApplication
{
    protected void Application_Start()
    {
        var root = HttpContext.Current.Server.MapPath("~");
        WarmAsync(root).Wait();
    }

    async Task WarmAsync(string root) => await _cache.LoadAsync(root);
}
