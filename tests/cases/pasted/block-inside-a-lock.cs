private readonly object _sync = new();
private string _token;
[HttpGet]
public IActionResult Token()
{
    lock (_sync)
    {
        _token ??= _auth.IssueAsync().Result;
    }
    return Ok(_token);
}
