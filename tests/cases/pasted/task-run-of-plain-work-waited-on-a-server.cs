[HttpGet]
public IActionResult Get() => Ok(Task.Run(() => Crunch()).Result);
