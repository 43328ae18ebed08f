// What stands to the left of an await is evaluated before it.
record Person(string Name) { public int Age { get; init; } }
class Options { public required int Size; public List<int> Items { get; } = []; }
class Loud(string text) { public override string ToString() { Console.WriteLine("format " + text); return text; } }
struct Counter { public int Value; public void Add(int n) => Value += n; }
class Flag(bool value)
{
    public bool Value => value;
    public static bool operator true(Flag flag) => flag.Value;
    public static bool operator false(Flag flag) => !flag.Value;
    public static Flag operator &(Flag a, Flag b) => new(a.Value && b.Value);
    public static Flag operator |(Flag a, Flag b) => new(a.Value || b.Value);
}

class Program
{
    static event Action Changed;
    static T Say<T>(T value) { Console.WriteLine("say " + value); return value; }
    static async Task<T> Get<T>(T value) { await Task.Yield(); Console.WriteLine("get"); return value; }
    static void Set(ref int target, int value) => target = value;
    static void Give(out int target, int value) => target = value;

    static async Task Main()
    {
        var person = new Person(Say("ann")) { Age = await Get(3) };
        Console.WriteLine(person with { Name = Say("bob"), Age = await Get(4) });
        Console.WriteLine((await Get(person)) with { Age = 5 });
        Console.WriteLine(new Options { Items = { Say(1), await Get(2) }, Size = Say(3) }.Items.Count);
        Console.WriteLine(new Dictionary<int, List<int>> { [Say(1)] = new() { await Get(2) }, [await Get(3)] = [] }.Count);
        Console.WriteLine(new Loud("a") + await Get("b"));
        Console.WriteLine($"{new Loud("a")} {await Get(1)} {Say(2)}");
        Console.WriteLine($"{Say(1),3} {Say(2.5):F2} {Say("s")} {await Get('c')} {Say(true)}");

        int[] cells = [1, 2, 3];
        Set(ref cells[Say(0)], await Get(7));
        cells[^Say(1)] += await Get(10);
        cells[^await Get(2)]++;
        Give(out var given, await Get(5));
        Console.WriteLine(string.Join(",", cells[Say(0)..await Get(3)]) + given);
        try { Set(ref cells[9], await Get(0)); } catch (IndexOutOfRangeException) { Console.WriteLine("before"); }
        try { cells[9] = await Get(0); } catch (IndexOutOfRangeException) { Console.WriteLine("after"); }

        (Counter counter, int n) pair = default;
        pair.counter.Add(await Get(2));
        pair.n -= await Get(3);
        byte small = 250;
        small += await Get((byte)10);
        Console.WriteLine($"{pair.counter.Value} {pair.n} {small}");
        ((var first, var second), string third) = (await Get((1, 2)), Say("t"));
        (cells[Say(0)], _) = await Get((first + second, third));
        (int, int)? none = null;
        Console.WriteLine($"{cells[0]} {none == (1, await Get(2))} {(Say(1), await Get(2)) != (1, 3)}");

        Changed += await Get<Action>(() => Console.WriteLine("changed"));
        Changed();
        List<int> list = null;
        list?.Add(await Get(1));
        (list ??= await Get(new List<int>())).Add(await Get(2));
        int? length = null;
        Console.WriteLine(length?.CompareTo(await Get(1)) ?? (length ??= await Get(6)));
        Console.WriteLine((new Flag(false) && await Get(new Flag(true)) || await Get(new Flag(true))).Value);
        _ = await Get(1) + await Get(2);
    }
}
