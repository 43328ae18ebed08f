[HttpGet]
public IActionResult Get()
{
    var ids = new List<int> { 1, 2, 3 };
    List<string> names = ids.Select(id => _api.GetNameAsync(id).Result).ToList();
    return Ok(names);
}
