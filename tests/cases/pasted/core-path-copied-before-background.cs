[HttpGet("visits")]
public IActionResult Visit()
{
    var path = HttpContext.Request.Path.ToString();
    _ = Task.Run(async () =>
    {
        await Task.Delay(2000);
        Console.WriteLine(path.Length > 0);
    });
    return Accepted();
}
