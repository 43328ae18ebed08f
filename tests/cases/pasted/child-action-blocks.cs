public class MenuController : Controller
{
    [ChildActionOnly]
    public ActionResult Menu()
    {
        var items = MenuService.LoadAsync().Result;
        return PartialView(items);
    }
}
public static class MenuService
{
    public static async Task<List<Item>> LoadAsync()
    {
        using (var client = new HttpClient())
        {
            var response = await client.GetAsync("http://api/menu");
            response.EnsureSuccessStatusCode();
            return await response.Content.ReadAsAsync<List<Item>>();
        }
    }
}
