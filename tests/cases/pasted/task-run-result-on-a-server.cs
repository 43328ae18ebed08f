[HttpGet]
public IActionResult Get() => Ok(Task.Run(() => _stock.CountAsync()).Result);
