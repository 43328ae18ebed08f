public class HomeController : Controller
{
    public ActionResult Index()
    {
        Console.Write("before");
        Note();
        return View();
    }

    async void Note()
    {
        Console.Write(" inside");
        await Task.CompletedTask;
    }
}
