struct P { public int X; public void Bump() => X++; }
class Program
{
    static void Swap(ref int a, ref int b) => (a, b) = (b, a);
    static void Main()
    {
        var points = new P[2]; Span<P> span = points;
        span[0].X = 1; span[0].Bump(); span[^1].X += 5; span[1] = span[1] with { X = span[1].X + 1 };
        P copy = span[0]; copy.X = 100;
        foreach (ref var p in span) p.Bump();
        foreach (var p in span) p.Bump();
        Console.WriteLine($"{points[0].X} {points[1].X}");
        Span<int> numbers = stackalloc[] { 1, 2, 3 };
        Swap(ref numbers[0], ref numbers[^1]); ref int middle = ref numbers[1]; middle *= 10; int.TryParse("7", out numbers[2]); numbers[0]++;
        Console.WriteLine(string.Join(",", numbers.ToArray()) + (numbers is [4, .., 7]));
        int n = 1; var cell = new Cell(ref n); var alias = cell; alias.Value++; cell.Value += 2;
        Console.WriteLine(n);
    }
}
ref struct Cell { public ref int Value; public Cell(ref int value) { Value = ref value; } }
