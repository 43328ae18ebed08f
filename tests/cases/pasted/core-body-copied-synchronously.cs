[HttpPost("hooks")]
public IActionResult Receive()
{
    using var copy = new MemoryStream();
    Request.Body.CopyTo(copy);
    return Ok();
}
