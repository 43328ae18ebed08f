int total = 0;
Console.WriteLine(Parallel.For(0, 100, i => Interlocked.Add(ref total, i)).IsCompleted);
Parallel.ForEach(new[] { 1, 2, 3 }, () => 0, (item, state, sum) => sum + item, sum => Interlocked.Add(ref total, sum));
Console.WriteLine(total);
var one = new ParallelOptions { MaxDegreeOfParallelism = 1 };
var result = Parallel.For(0, 10, one, (i, state) => { if (i == 3) state.Break(); });
Console.WriteLine($"{result.IsCompleted} {result.LowestBreakIteration}");
try { Parallel.Invoke(() => throw new FormatException(), () => throw new FormatException()); }
catch (AggregateException e) { Console.WriteLine(e.InnerExceptions.Count); }
try { Parallel.For(0, 1, new ParallelOptions { CancellationToken = new CancellationToken(true) }, _ => { }); }
catch (OperationCanceledException) { Console.WriteLine("canceled"); }
await Parallel.ForEachAsync(Numbers(), one, async (n, token) => { await Task.Delay(5, token); Console.WriteLine(n); });
try { await Parallel.ForAsync(0, 5, one, async (n, token) => { await Task.Yield(); throw new FormatException($"at {n}"); }); }
catch (FormatException e) { Console.WriteLine(e.Message); }

static async IAsyncEnumerable<int> Numbers()
{
    try { for (int i = 0; i < 2; i++) { await Task.Yield(); yield return i; } }
    finally { Console.WriteLine("source ended"); }
}
