await foreach (var chunk in Pages().SelectMany(p => p).Where(n => n % 2 == 1).Select(async (int n, CancellationToken ct) => { await Task.Delay(1, ct); return n * n; }).Take(5).Chunk(2))
    Console.WriteLine($"[{string.Join(',', chunk)}]");
Console.WriteLine(await Pages().Select(p => p.Length).SumAsync());
var byParity = await Pages().SelectMany(p => p).ToLookupAsync(n => n % 2 == 0 ? "even" : "odd");
foreach (var g in byParity) Console.WriteLine($"{g.Key}: {g.Count()}");
static async IAsyncEnumerable<int[]> Pages() {
    try { for (int p = 0; p < 4; p++) { await Task.Delay(5); Console.WriteLine($"page {p}"); yield return [.. Enumerable.Range(p * 4, 4)]; } }
    finally { Console.WriteLine("closed"); }
}
