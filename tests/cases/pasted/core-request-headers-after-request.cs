[HttpGet("agent")]
public IActionResult Agent()
{
    _ = RecordAsync();
    return Ok();
}

private async Task RecordAsync()
{
    await Task.Delay(2000);
    Console.WriteLine(Request.Headers["User-Agent"].ToString());
}
