public Task SaveAsync(string s)
{
    if (s.Length == 0) return null;
    return File.WriteAllTextAsync("a", s);
}
static async Task Main()
{
    await new Program().SaveAsync("");
}
