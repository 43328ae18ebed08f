public async Task<string> ReadAsync(string path)
{
    if (path.EndsWith(".json")) { return await File.ReadAllTextAsync(path); }
    else { throw new NotSupportedException(); }
}
