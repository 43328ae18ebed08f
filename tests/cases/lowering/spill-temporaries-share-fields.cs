// Which locals get a field of their own depends on the temporaries that came before them.
class Program
{
    static async Task<int> Get(int n) { await Task.Yield(); return n; }
    static void Show(int a, int b, int c = 0) => Console.WriteLine($"{a} {b} {c}");

    static async Task Conditional(bool flag)
    {
        int x = 1;
        Console.WriteLine(x + (flag ? await Get(2) : x++));
        Console.WriteLine(await Get(0) > 0 ? "yes" : "no " + await Get(x));
        { int later = x; await Task.Yield(); Console.WriteLine(later); }
        { string text = "a" + x; await Task.Yield(); Console.WriteLine(text); }
    }

    static async Task Named()
    {
        int x = 1;
        Show(c: x++, b: await Get(x), a: x++);
        for (int i = 0; i < 1; i++) { int a = i, b = x; await Task.Yield(); Show(a, b); }
    }

    static async Task Interpolated(object o)
    {
        int x = 1;
        Console.WriteLine($"{x} {await Get(++x)} {x}");
        Console.WriteLine($"{"a" + x}{(await Get(1)).ToString()}");
        { object kept = o; string name = "n" + x; int n = x; await Task.Yield(); Console.WriteLine(name + kept + n); }
    }

    static async Task Failing(int[] array)
    {
        try { array[0] = await Get(1); } catch (NullReferenceException) { Console.WriteLine("after"); }
        try { array[0] += await Get(1); } catch (NullReferenceException) { Console.WriteLine("before"); }
        { int[] other = { 1 }; int n = 0; await Task.Yield(); Console.WriteLine(other[n]); }
    }

    static async Task Main() { await Conditional(true); await Conditional(false); await Named(); await Interpolated(1); await Failing(null); }
}
