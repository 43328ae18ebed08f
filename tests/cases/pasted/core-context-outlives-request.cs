[ApiController]
public class AuditController(ShopContext context) : ControllerBase
{
    [HttpPost]
    public async void Post(AuditEntry entry)
    {
        await Task.Delay(20);
        context.Entries.Add(entry);
        await context.SaveChangesAsync();
    }
}
