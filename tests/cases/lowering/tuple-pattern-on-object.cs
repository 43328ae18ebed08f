using System.Runtime.CompilerServices;
using static Steps;

object[] values = [(1, "a"), Tuple.Create(2, "b"), (1, 2, 3), (0, (4L, 'c')), new Pair(), "text", null, KeyValuePair.Create(1, "a")];
foreach (var value in values)
{
    Console.WriteLine(value is (int, _) ? "pair" : value is var (_, _, last) ? $"ends in {last}" : "other");
    Console.WriteLine(value switch
    {
        (int n, string text) when await Later(n > 1) => text + n,
        (_, (long n, char c)) => $"{n}{c}",
        (1, _) or (1, _, 3) => await Later("one"),
        _ => "none",
    });
}
ITuple items = (1, "a");
Console.WriteLine($"{items.Length} {items[1]} {items is (1, "a")}");
try { _ = items[2]; } catch (IndexOutOfRangeException e) { Console.WriteLine(e.Message); }

class Pair : ITuple { public int Length => 2; public object this[int index] => index == 0 ? 7 : "own"; }

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
