public class Logs
{
    readonly BlockingCollection<string> _lines = new();
    public void Drain(CancellationToken ct)
    {
        foreach (var line in _lines.GetConsumingEnumerable(ct)) Console.WriteLine(line);
    }
}
