using System.Collections.Immutable;
var state = ImmutableDictionary<string, ImmutableList<int>>.Empty;
await Parallel.ForEachAsync(Enumerable.Range(1, 30), async (n, ct) =>
{
    await Task.Yield();
    ImmutableInterlocked.AddOrUpdate(ref state, n % 3 == 0 ? "fizz" : "rest", _ => ImmutableList.Create(n), (_, l) => l.Add(n));
});
foreach (var (k, v) in state.OrderBy(p => p.Key)) Console.WriteLine($"{k} {v.Count} {v.Sum()}");
