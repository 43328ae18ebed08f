using static Steps;

struct Counter : IDisposable { public int N; public void Bump() => N++; public void Add(int n) => N += n; public void Dispose() => Console.WriteLine($"disposed {N}"); }
struct Outer : IDisposable { public Counter Inner; public void Bump() => Inner.Bump(); public void Dispose() => Console.WriteLine($"disposed {Inner.N}"); }

class Program
{
    static async Task Main()
    {
        foreach (var outer in new Outer[1])
        {
            await Task.Yield();
            outer.Inner.Bump();
            Console.WriteLine(outer.Inner.N);
            outer.Inner.Add(await Later(5));
            Console.WriteLine(outer.Inner.N);
            outer.Bump();
            await Task.Yield();
            Console.WriteLine(outer.Inner.N);
        }
        foreach (var outer in new Outer[1])
        {
            Action bump = () => outer.Inner.Bump();
            bump();
            Console.WriteLine(outer.Inner.N);
        }
        using (var used = new Outer())
        {
            await Task.Yield();
            used.Inner.Bump();
            used.Bump();
        }
        foreach (var pair in new (Counter First, int Second)[1])
        {
            pair.First.Bump();
            await Task.Yield();
            Console.WriteLine(pair.First.N);
        }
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
