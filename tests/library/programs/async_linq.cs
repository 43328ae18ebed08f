// host: ui
// LINQ over async sequences: what it disposes, and the thread on which it calls selectors.
int ui = Environment.CurrentManagedThreadId;
Console.WriteLine(string.Join(" ", await Numbers().Select(n => Environment.CurrentManagedThreadId == ui).ToListAsync()));
Console.WriteLine(string.Join(" ", await Numbers().Where(n => n > 1).Skip(1).Take(1).ToArrayAsync()));
await foreach (var text in Numbers().Select(async (int n, CancellationToken token) => { await Task.Yield(); return $"#{n}"; }))
{
    Console.WriteLine(text);
    break;
}
Console.WriteLine(await Numbers().Concat(new[] { 1, 9 }.ToAsyncEnumerable()).Distinct().SumAsync());
Console.WriteLine(await Numbers().FirstAsync(n => n > 1));
Console.WriteLine(await Numbers().TakeWhile(n => n < 3).CountAsync());
Console.WriteLine(await AsyncEnumerable.Range(1, 3).LastOrDefaultAsync(n => n > 5));
try { await AsyncEnumerable.Empty<int>().FirstAsync(); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }
try { await Numbers().AnyAsync(n => 1 / (n - 1) > 0); } catch (DivideByZeroException e) { Console.WriteLine(e.Message); }

static async IAsyncEnumerable<int> Numbers()
{
    try
    {
        for (int n = 1; n <= 4; n++)
        {
            await Task.Delay(20).ConfigureAwait(false);
            yield return n;
        }
    }
    finally { Console.WriteLine("disposed"); }
}
