using System.Collections.Concurrent;
using System.Collections.Immutable;
foreach (var batch in Enumerable.Range(1, 7).Chunk(3))
{
    var r = await Task.WhenAll(batch.Select(async i =>
        {
            await Task.Delay(10);
            return new { i, Ok = i % 3 != 0 };
        }));
    Console.WriteLine(string.Join("; ", r.Where(x => x.Ok)));
}
var bag = new ConcurrentQueue<int>();
await Parallel.ForAsync(0, 5,
    async (i, t) =>
    {
        await Task.Delay(1, t);
        bag.Enqueue(i);
    });
Console.WriteLine(string.Join("", bag.Order()));
var list = ImmutableList<int>.Empty;
Parallel.For(0, 5, i => ImmutableInterlocked.Update(ref list, l => l.Add(i)));
Console.WriteLine(list.Count);
