[HttpGet("visits")]
public IActionResult Visit()
{
    _ = Task.Run(async () =>
    {
        await Task.Delay(2000);
        Console.Write(User.Identity.Name);
    });
    return Ok();
}
