public async Task ImportAsync(string path)
{
    decimal total = 0;
    foreach (var line in await File.ReadAllLinesAsync(path))
    {
        var parts = line.Split(';');
        if (parts.Length != 4) throw new FormatException(line);
        total += decimal.Parse(parts[3]);
    }
    if (total < 1000) throw new InvalidDataException();
}
