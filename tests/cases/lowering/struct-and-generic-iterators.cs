// Iterators and local functions in a generic struct work on a copy of `this`; a captured struct resource is not copied.
struct Counter<T> : IDisposable
{
    public int Count;
    public async IAsyncEnumerable<T> Repeat<TUnused>(T item) { while (Count-- > 0) { await Task.Yield(); yield return item; } }
    public readonly async Task<int> Peek() { await Task.Yield(); return Count; }
    public async Task<int> Twice() { static async Task<int> Double(int n) { await Task.Yield(); return n * 2; } return await Double(Count); }
    public void Bump() => Count++;
    public void Dispose() => Console.WriteLine("disposed at " + Count);
}

class Program
{
    static async Task Main()
    {
        var counter = new Counter<string> { Count = 2 };
        IAsyncEnumerable<string> items = counter.Repeat<int>("x");
        await foreach (string item in items) Console.WriteLine(item);
        await foreach (string item in items) Console.WriteLine("again " + item);
        Console.WriteLine($"{await counter.Peek()} {await counter.Twice()}");
        using (var resource = new Counter<int>()) { Action bump = () => resource.Bump(); bump(); resource.Bump(); }
        Func<Func<int, Task<int>>> curried = () => async _ => { await Task.Yield(); return counter.Count; };
        Console.WriteLine(await curried()(0));
        await Parallel.ForEachAsync(new[] { 1 }, async (_, _) => await Task.Yield());
    }
}
