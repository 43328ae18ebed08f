[HttpGet]
public IActionResult Get() => Ok(Task.Run(() => Crunch()).Result);
// expect: completed needless-task-run
