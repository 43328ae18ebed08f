public class VisitsController(ClinicDbContext db) : ControllerBase
{
    [HttpPost]
    public IActionResult Record(Visit visit)
    {
        _ = Task.Run(async () =>
        {
            await Task.Delay(500);
            await db.SaveChangesAsync();
        });
        return Accepted();
    }
}
