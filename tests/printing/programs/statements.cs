// Statements with no await in them stay as they are, beside statements that are taken apart.
class Resource(string name) : IDisposable
{
    public void Dispose() => Console.WriteLine("wrong dispose");
    void IDisposable.Dispose() => Console.WriteLine("dispose " + name);
}

class Program
{
    static async Task<T> Get<T>(T value) { await Task.Yield(); return value; }

    static async Task Kept()
    {
        await Task.Yield();
        const string Prefix = "turn ";
        for (int i = 0, j = 5; i < j; i++, j--)
        {
            if (i == 1) continue;
            else if (i is > 1 and var late) Console.WriteLine(Prefix + late);
            else { /* nothing */ }
        }
        int n = 0;
        do n++; while (n < 3);
        while (true) { if (--n == 0) break; }
        foreach (var (key, value) in new Dictionary<string, int> { ["a"] = 1 }) Console.WriteLine(key + value);
        foreach (long wide in new[] { 1 }) Console.WriteLine(wide);
        foreach (object item in new object[] { 1, "s", 2.0, null })
        {
            switch (item)
            {
                case int x when x > 0:
                    int shared = x;
                    Console.WriteLine(shared);
                    break;
                case string x:
                    shared = x.Length;
                    Console.WriteLine(shared);
                    continue;
                case null: goto default;
                default:
                    Console.WriteLine("other");
                    break;
            }
        }
        switch (n) { case 0: goto case 1; case 1: case 2: Console.WriteLine("one"); break; }
        lock (Prefix) Console.WriteLine("locked");
        using (Resource a = new("a"), b = new("b")) Console.WriteLine("inside");
        try { throw new FormatException("f"); }
        catch (Exception e) when (e.Message is { Length: 1 } text) { Console.WriteLine(text); }
        catch { throw; }
        finally { Console.WriteLine("finally"); }
        using var last = new Resource("last");
        var after = "after";
    again:
        if (n++ < 2) goto again;
        Console.WriteLine(after + n);
    }

    static async Task TakenApart(object item)
    {
        if (item != null && await Get(item) is int found) Console.WriteLine(found);
        if (item != null && int.TryParse(await Get("3"), out var parsed)) Console.WriteLine(parsed);
        while (await Get(item) is int number) { item = null; Console.WriteLine(number); }
        for (int i = await Get(0); i < await Get(2); i += await Get(1)) { int x = i; Console.WriteLine(x); }
        { string x = await Get("x"); Console.WriteLine(x); }
        foreach (var x in await Get(new[] { 1.5 })) Console.WriteLine(x);
        switch (await Get(2)) { case 2: Console.WriteLine("two"); break; }
        using (var open = await Get(new Resource("open"))) Console.WriteLine("using");
        using var held = new Resource("held");
        do { if (await Get(true)) continue; } while (await Get(false));
    }

    static async Task Main() { await Kept(); await TakenApart(1); }
}
