class Res(string name) : IDisposable { public void Dispose() => Console.WriteLine($"disposed {name}"); }
class Program
{
    static async Task<int> Early(int n)
    {
        await Task.Yield();
        if (n > 0)
        {
            if (n == 1) return 1;
            using var res = new Res("early");
            Console.WriteLine(res.GetType().Name);
        }
        for (int i = 0; i < 2; i++)
        {
            await Task.Yield();
            try { if (i == 0) continue; using var inner = new Res("loop"); }
            finally { Console.WriteLine("finally"); }
        }
        return 0;
    }
    static async Task Set() { await Task.Yield(); }
    static async Task Main()
    {
        int calls = 0;
        async Task Set() { await Task.Yield(); calls++; }
        await Set(); await Program.Set();
        Console.WriteLine(await Early(1) + await Early(2) + calls);
    }
}
