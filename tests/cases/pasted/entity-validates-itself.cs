public class Order
{
    public int Quantity { get; set; }
    public string Sku { get; set; }
    public void Validate() { if (Quantity <= 0 || Sku == null) throw new ArgumentException("bad order"); }
}
public class OrdersController : ControllerBase
{
    [HttpPost("o")]
    public async Task<IActionResult> Post(Order order) { order.Validate(); await _bus.SendAsync(order); return Ok(); }
}
