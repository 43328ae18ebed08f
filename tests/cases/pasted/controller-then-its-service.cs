Controller:

    public class OrdersController : Controller {
        private OrderService _orders = new OrderService();
        public ActionResult Index() {
            return View(_orders.GetAll());
        }
    }

Service:

    public List<Order> GetAll() {
        return GetAllAsync().Result;   // never returns
    }
    private async Task<List<Order>> GetAllAsync() {
        using (var db = new ShopContext()) {
            return await db.Orders.ToListAsync();
        }
    }
