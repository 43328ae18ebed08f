class Cache(int size)
{
    public Func<Task<int>> Fill = async () => { await Task.Yield(); return size; };
    public int Size() => size;
}
class Program
{
    static bool Keep(List<Func<object>> list, Func<object> f, out int count) { list.Add(f); count = list.Count; return true; }
    static int Add<T>(List<Func<object>> list, Func<T> f) { list.Add(() => f()); return list.Count; }
    static bool Try<T>(List<Func<object>> list, Func<T> f, out int count) { count = Add(list, f); return true; }
    static async Task Main()
    {
        var cache = new Cache(3);
        Console.WriteLine(await cache.Fill() + cache.Size());
        var kept = new List<Func<object>>();
        for (int i = 0; i < 3; i++)
        {
            int turn = i;
            await Task.Yield();
            Try(kept, () => new { turn }, out var count);
            if (!((object)Add(kept, () => new { turn, Twice = true }) is int added)) continue;
            var ok = Try(kept, () => new { Third = turn }, out int last);
            var (a, b) = (Add(kept, () => new { Fourth = turn }), 1);
            Console.WriteLine($"{count} {added} {ok} {last} {a} {b}");
            Try(kept, () => new { Fifth = turn }, out var lasting);
            await Task.Yield();
            Console.WriteLine(lasting);
        }
        foreach (var read in kept) Console.WriteLine(read());
    }
}
