public class HomeController : System.Web.Mvc.Controller
{
    private static Settings Current
    {
        get
        {
            return LoadAsync().Result;
        }
    }
    public ActionResult Index() => View(Current);
    static async Task<Settings> LoadAsync() => await Store.ReadAsync();
}
