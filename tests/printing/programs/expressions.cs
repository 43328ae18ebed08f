// Every kind of expression, inside a machine.
using System.Text;

[Flags] enum Color { None, Red = 1, Blue = 2 }
record Point(int X, int Y);
record struct Size(int Width) { public int Height { get; init; } }
class Bag : IEnumerable<int>
{
    public List<int> Items { get; } = new();
    public Bag Inner;
    public event Action<int> Added;
    public int this[string key] { get => key.Length; set => Items.Add(value); }
    public void Add(int a, int b = 1) { Items.Add(a * b); Added?.Invoke(a); }
    IEnumerator<int> IEnumerable<int>.GetEnumerator() => Items.GetEnumerator();
    System.Collections.IEnumerator System.Collections.IEnumerable.GetEnumerator() => Items.GetEnumerator();
}
struct Money(int cents)
{
    public int Cents => cents;
    public static Money operator +(Money a, Money b) => new(a.Cents + b.Cents);
    public static Money operator ++(Money a) => new(a.Cents + 1);
    public static implicit operator Money(int cents) => new(cents);
    public static explicit operator int(Money money) => money.Cents;
    public override string ToString() => $"{cents}c";
}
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
    const int Limit = 3;
    static void Show(params object[] values) => Console.WriteLine(string.Join(" ", values));
    static string Kind(object value) => "object";
    static string Kind(string value) => "string";
    static string Kind(long value) => "long";
    static string Kind(byte value) => "byte";
    static string Caller([System.Runtime.CompilerServices.CallerMemberName] string name = "") => name;
    static void Swap(ref int a, ref int b) => (a, b) = (b, a);
    static T First<T>(T[] items) => items[0];

    static async Task Main()
    {
        await Task.Yield();
        int a = 7, b = 2, @int = 4;
        Show(a - (b - 1), (a + b) * 2, a - -b, - -a, -(-1), ~a & 3 | 8 ^ 1, (a | b) & 1, a << 1 + b, (a << 1) + b, @int);
        Show(a > b ? b > 0 ? 1 : 2 : 3, (a > b ? a : b) + 1, !(a > b), (double)a / b, (byte)(a + 255), (Color)3, (Color)(-1 + 2));
        Show(1L, 1u, 0xFF, 1.5f, 2.0, 1e30, 1.50m, 'x', '\n' == 10, '\'', @"a\b""c", "tab\t\u0001é".Length, int.MinValue, Limit * 2, nameof(Limit));
        Show(Kind((string)null), Kind((object)"s"), Kind(5), Kind((byte)5), Kind(5L), Kind(default(string)), Caller());
        Show($"{a,4:D2}|{{{b}}}|{(a > b ? "x" : "y")}|{$"{a}"}\"", $@"{a}\", """raw "text" here""");
        string none = null;
        int? maybe = null;
        Show(none?.Length ?? -1, (none?.Length).HasValue, none?[0], (none ?? "x").Length, maybe + 1 == null, maybe ??= 4, maybe.Value);
        var bag = new Bag { 1, { 2, 3 } };
        var nested = new Bag { Inner = new() { Items = { 4, 5 } }, ["k"] = 6 };
        bag.Added += n => Show("added", n);
        bag.Add(b: 2, a: 5);
        foreach (var item in bag) Show(item);
        Show(nested.Inner.Items.Count, nested["abc"], nested.Items[^1]);
        int[] numbers = [1, 2, .. bag];
        int[][] jagged = new int[2][];
        var grid = new[,] { { 1, 2 }, { 3, 4 } };
        Show(numbers[1..^1].Length, numbers[^2], "hello"[1..3], jagged[0] == null, grid[1, 0], First(numbers), First<object>(["o"]));
        var point = new Point(1, 2) with { Y = 5 };
        var (x, y) = point;
        (long wide, var narrow) = (x, y);
        var pair = (left: x, y);
        Swap(ref x, ref y);
        Show(point, x, y, Kind(wide), narrow, pair.left, pair.y, pair == (1, 5), new Size(1) { Height = 2 });
        object boxed = point;
        Show(boxed is Point { X: > 0 and < 5, Y: var why } && why == 5, boxed is not (null or string), boxed is Point(1, _), numbers is [1, .., > 3]);
        Show((boxed as Point)?.X, boxed is int ? 1 : 0, typeof(List<>).Name, typeof(int[]).Name, default(Size).Width);
        Show(a switch { < 0 => "negative", 7 when b == 2 => "seven", _ => throw new Exception() });
        Money money = 5;
        money += 2;
        money++;
        Show(money, (int)money, int.TryParse("4", out var parsed) ? parsed : 0, int.TryParse("x", out _));
        var query = from n in numbers where n > 1 let square = n * n orderby square descending select new { n, square };
        Show(string.Join(",", query), new StringBuilder().Append('a').Append(1));
        Func<int, Func<int, int>> add = p => q => p + q;
        var twice = (int n) => n * 2;
        var scale = (int n, int by = 3) => n * by;
        Show(scale(2), (new Flag(false) && new Flag(true) || new Flag(true)) ? "yes" : "no");
        object function = () => 1;
        Show(add(1)(2), twice(4), function is Func<int>, numbers.Select(twice).Sum(), numbers.Select(Math.Abs).Count());
        int big = int.MaxValue;
        try { checked { big++; } } catch (OverflowException) { Show("overflow", unchecked(big + 1), unchecked((byte)300)); }
        ref int alias = ref numbers[0];
        alias = 9;
        Show(numbers[0], Color.Red | Color.Blue);
    }
}
