[HttpPost("photos")]
public IActionResult Upload(IFormFile file)
{
    var stream = file.OpenReadStream();
    _ = Task.Run(async () =>
    {
        await Task.Delay(2000);
        await stream.CopyToAsync(Stream.Null);
    });
    return Accepted();
}
