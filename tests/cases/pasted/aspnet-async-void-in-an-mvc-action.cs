public class OrdersController : Controller
{
    public ActionResult Save()
    {
        Notify();
        return View();
    }

    private async void Notify() => await Task.Delay(100);
}
