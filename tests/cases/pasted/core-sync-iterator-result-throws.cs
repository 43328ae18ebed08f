[HttpGet("numbers")]
public IEnumerable<int> Numbers() => new[] { "1", "two" }.Select(text => int.Parse(text));
