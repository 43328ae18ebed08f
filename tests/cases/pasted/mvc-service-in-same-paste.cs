public class HomeController : Controller
{
    private readonly IRates _rates;
    public HomeController(IRates rates) { _rates = rates; }
    public ActionResult Index() { ViewBag.Rate = _rates.GetAsync("EUR").Result; return View(); }
}
public class Rates : IRates
{
    public async Task<decimal> GetAsync(string code)
    {
        var reply = await new HttpClient().GetAsync("rates/" + code);
        reply.EnsureSuccessStatusCode();
        return JsonConvert.DeserializeObject<decimal>(await reply.Content.ReadAsStringAsync());
    }
}
