using static Show;

async IAsyncEnumerable<int> G()
{
    foreach (var i in new[] { 3, 1, 2, 3 })
    {
        await Task.Yield();
        yield return i;
    }
}
Print(string.Join(",",
    await G()
        .Select(async (int x, CancellationToken t) =>
            {
                await Task.Yield();
                return x * 2;
            })
        .ToArrayAsync()));
Print(await G().MaxAsync());
Print(await G().AllAsync(x => x > 0));
Print(await G().ContainsAsync(2));
Print(await G().AggregateAsync(0, (a, b) => a + b));
await foreach (var c in G().Chunk(3)) Print(c.Length);
Print(await G().SelectMany(x => new[] { x, x }).CountAsync());
await AttemptAsync("single", async () => await G().SingleAsync());
Print(await G().SkipWhile(x => x > 1).Append(9).LastAsync());
