[HttpGet]
public IActionResult Get(int id)
{
    var owner = _pets.GetOwnerAsync(id);
    return Ok(owner);
}
