public async Task ImportAsync(string path, CancellationToken token)
{
    if (string.IsNullOrWhiteSpace(path)) throw new ArgumentException(nameof(path));
    if (!File.Exists(path)) throw new FileNotFoundException(path);
    if (!path.EndsWith(".csv")) throw new NotSupportedException();
    using var reader = new StreamReader(path);
    string line;
    while ((line = await reader.ReadLineAsync(token)) != null)
    {
        var parts = line.Split(',');
        await _repo.InsertAsync(new Row(int.Parse(parts[0]), parts[1], decimal.Parse(parts[2])), token);
    }
}
