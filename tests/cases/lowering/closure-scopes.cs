// Display classes chain, merge, become structs or give way to `this`, according to what captures them.
class Program
{
    int offset = 100;
    static void Use(object value) => Console.WriteLine(value);

    static async Task Merged(int a) { { int b = a + 1; Action f = () => Use(a + b); await Task.Yield(); b++; f(); } }
    static async Task Apart(int a) { Action g = () => Use(a); { int b = a + 1; Action f = () => Use(a + b); await Task.Yield(); b++; f(); } g(); }
    static async Task StructRewritten() { int a = 1; void Show() => Use(a); Show(); await Task.Yield(); a = 2; Show(); }

    async Task Chain(int a)
    {
        var all = new List<Func<Task<int>>>();
        for (int i = 0; i < 2; i++)
        {
            int b = i * 10;
            all.Add(async () => { int c = b + 1; await Task.Yield(); Func<int> sum = () => a + b + c + i + offset; return sum(); });
        }
        foreach (var f in all) Use(await f());
    }

    async Task ThisAndInner()
    {
        foreach (int n in new[] { 1, 2 }) await Task.Run(async () => { await Task.Yield(); Use(offset + n); });
        int Twice() => offset * 2;
        Use(Twice());
    }

    static async Task Recursive(int depth)
    {
        int calls = 0;
        const int Step = 1;
        bool IsEven(int n, string why = "even", params int[] more) { calls += Step + more.Length; return n == 0 || IsOdd(n - 1); }
        bool IsOdd(int n) => n != 0 && IsEven(why: "odd", n: n - 1);
        await Task.Yield();
        Use(IsEven(depth, "first", 1, 2) + " " + calls);
        int other = 5;
        int Add(int n) => other += n;
        Func<int, int> add = Add;
        Use(add(1) + Add(2));
    }

    static async Task Generic<T>(T x) where T : IComparable<T>
    {
        Func<Task<T>> nothing = async () => { await Task.Yield(); return default; };
        async Task Pair<V>(V v) { await Task.Yield(); Func<string> both = () => $"{x} {v} {x.CompareTo(x)}"; Use(both()); }
        IEnumerable<T> Twice() { yield return x; yield return x; }
        await Pair("v");
        Use(await nothing());
        Use(Twice().Count());
    }

    static async Task Bindings(object item)
    {
        var all = new List<Func<object>>();
        var queue = new Queue<int>(new[] { 1, 2 });
        while (queue.TryDequeue(out int next)) all.Add(() => next);
        foreach (var (key, value) in new[] { (1, "a"), (2, "b") }) all.Add(() => key + value);
        switch (item) { case string text when text.Length > 0: all.Add(() => text); break; case int n: all.Add(() => n); break; }
        all.Add(item switch { string s => () => s + "!", var other => () => other });
        try { throw new FormatException("caught"); } catch (FormatException e) when (e.Message != "") { all.Add(() => e.Message); }
        using (var source = new CancellationTokenSource()) all.Add(() => source != null);
        for (int i = 0, last = 2; i < last; i++) all.Add(() => i);
        await Task.Yield();
        foreach (var read in all) Use(read());
    }

    Func<Task<int>> initialized = async () => { await Task.Yield(); return 1; };
    static Func<Task<int>> shared = async () => { await Task.Yield(); return 2; };
    Func<Task<int>> Property => async () => { await Task.Yield(); return offset; };

    static async Task Main()
    {
        var program = new Program();
        await Merged(1); await Apart(2); await StructRewritten(); await program.Chain(1000); await program.ThisAndInner();
        await Recursive(4); await Generic(3); await Bindings("text"); await Bindings(9);
        Use(await program.initialized() + await shared() + await program.Property());
    }
}
