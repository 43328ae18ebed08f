// Names that are keywords of Mermaid or DOT, on threads that deadlock.
class Program
{
    static readonly object subgraph = new(), @class = new();

    static void Main()
    {
        var thread = new Thread(() => { lock (@class) { Thread.Sleep(5); lock (subgraph) { } } });
        thread.Start();
        end().Wait();
        lock (subgraph) { Thread.Sleep(5); lock (@class) { } }
    }

    static async Task end() => await participant();
    static async Task participant() => await Task.Delay(1);
}
