[HttpGet("a")]
public IActionResult Get()
{
    try { return Ok(_svc.GetAsync().Result); }
    catch (AggregateException ex) { return BadRequest(ex.InnerException.Message); }
}
