var bell = new Bell();
await Task.WhenAll(Task.Run(() => bell.Rang += () => Console.Write("a")), Task.Run(() => bell.Rang += () => Console.Write("b")));
bell.Ring();

class Bell
{
    public event Action Rang;
    public void Ring() => Rang();
}
// results: ab | ba
