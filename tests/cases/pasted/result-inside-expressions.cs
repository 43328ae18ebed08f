[HttpGet]
public IActionResult Get()
{
    var total = (int)_a.CountAsync().Result + _b.CountAsync()?.Result;
    var first = _c.ListAsync().Result[0];
    var name = _d.GetAsync().Result!.Name;
    return Ok($"{_e.GetAsync().Result:N0} {total} {first} {name}");
}
