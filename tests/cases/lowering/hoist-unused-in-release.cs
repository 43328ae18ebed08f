using System.Diagnostics;
using static Steps;

class Program
{
    static async Task Asserted(int limit) { int n = 1; await Task.Yield(); Debug.Assert(n < limit); }
    static async Task Captured() { int n = 1; Action log = () => Debug.WriteLine(n); await Task.Yield(); log(); }
    static async Task Branch(bool flag)
    {
        string text = "a";
        await Task.Yield();
        if (flag) Debug.WriteLine($"{text.ToUpper()}"); else Console.WriteLine("else");
        Debug.WriteLine( // why
            text);
    }
    static async Task Main()
    {
        await Asserted(2); await Captured(); await Branch(true); await Branch(false);
        Func<int, string, Task> unnamed = async delegate { await Later(1); };
        await unnamed(1, "a");
    }
}

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
