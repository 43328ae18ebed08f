[HttpGet]
public async Task<IActionResult> Terms()
{
    var user = await _users.GetCurrentAsync();
    var text = File.ReadAllText("terms.txt");
    return Ok(user.Name + text);
}
