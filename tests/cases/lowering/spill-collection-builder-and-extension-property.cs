using static Steps;
using System.Collections;
using System.Runtime.CompilerServices;

Bag bag = [Note(1), await Later(2), .. await Task.FromResult(new[] { 3 })];
Console.WriteLine(string.Join(",", bag));
List<int> list = [1];
list.Head = await Later(9);
list.Head += await Later(1);
Console.WriteLine(list.Head);

[CollectionBuilder(typeof(Bag), nameof(Create))]
class Bag(int[] items) : IEnumerable<int>
{
    public static Bag Create(ReadOnlySpan<int> items) { Console.WriteLine("created"); return new(items.ToArray()); }
    public IEnumerator<int> GetEnumerator() => ((IEnumerable<int>)items).GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

static class Extensions
{
    extension<T>(List<T> items)
    {
        public T Head { get => items[0]; set => items[0] = value; }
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

    public static T Note<T>(T value)
    {
        Console.WriteLine($"evaluated {value}");
        return value;
    }
}
