struct Pair { public int A; public void Bump() => A++; }

class Program
{
    static int shared = 1;
    static readonly Pair Fixed = new() { A = 1 };
    Pair pair;
    int[] items = [1];
    static void Show(in int value, int other) => Console.WriteLine($"{value} {other}");
    static void ShowPair(in Pair value, int other) => Console.WriteLine($"{value.A} {other}");
    static void ShowWide(in long value, int other) => Console.WriteLine($"{value} {other}");
    static void ShowReadonly(ref readonly int value, int other) => Console.WriteLine($"{value} {other}");
    int Property => shared;
    int this[in int index, int other] { get => index; set => Console.WriteLine($"set {index}"); }
    async Task<int> Change() { await Task.Yield(); shared++; pair.A++; items[0]++; return 0; }

    async Task Run()
    {
        int local = 1;
        Show(shared, await Change());
        Show(in shared, await Change());
        Show(Property, await Change());
        Show(shared + 1, await Change());
        Show(items[0], await Change());
        Show(local, local = await Change());
        ShowPair(pair, await Change());
        ShowPair(in Fixed, await Change());
        Show(pair.A, await Change());
        ShowWide(shared, await Change());
        ShowReadonly(in shared, await Change());
        ShowReadonly(ref shared, await Change());
        Show(other: await Change(), value: shared);
        Console.WriteLine(this[shared, await Change()]);
        this[shared, 0] = await Change();
        this[shared, 0] += await Change();
        pair.Extend(await Change());
        pair.ExtendRef(await Change());
        Console.WriteLine(new Holder(shared, await Change()).Value);
        Console.WriteLine(pair.A);
        (int X, int Y) tuple = (1, 2);
        Show(tuple.X, tuple.X = await Change());
        Console.WriteLine(money + await Spend());
    }

    Money money = new() { Amount = 5 };
    async Task<Money> Spend() { await Task.Yield(); money.Amount = 100; return new Money { Amount = 1 }; }
    static Task Main() => new Program().Run();
}

struct Money { public int Amount; public static int operator +(in Money a, in Money b) => a.Amount + b.Amount; }
class Holder { public int Value; public Holder(in int value, int other) => Value = value; }

static class Extensions
{
    public static void Extend(this in Pair pair, int other) => Console.WriteLine(pair.A);
    public static void ExtendRef(this ref Pair pair, int other) => pair.A += 10;
}
