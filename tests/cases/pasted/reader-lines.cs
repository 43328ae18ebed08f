async IAsyncEnumerable<string> Lines(string path)
{
    using var reader = new StreamReader(path);
    string line;
    while ((line = await reader.ReadLineAsync()) != null) yield return line.ToUpper();
}
