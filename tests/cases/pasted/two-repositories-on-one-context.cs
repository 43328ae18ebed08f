public class UserRepository(AppDbContext db)
{
    public Task<User> GetAsync(int id) => db.Users.FirstAsync(u => u.Id == id);
}
public class OrderRepository(AppDbContext db)
{
    public Task<List<Order>> ForUserAsync(int id) => db.Orders.Where(o => o.UserId == id).ToListAsync();
}
public class ProfileController(UserRepository users, OrderRepository orders) : ControllerBase
{
    [HttpGet("{id}")]
    public async Task<IActionResult> Get(int id)
    {
        var u = users.GetAsync(id);
        var o = orders.ForUserAsync(id);
        await Task.WhenAll(u, o);
        return Ok(new { User = await u, Orders = await o });
    }
}
