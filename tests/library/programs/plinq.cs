int[] numbers = Enumerable.Range(1, 20).ToArray();
Console.WriteLine(string.Join(" ", from n in numbers.AsParallel().AsOrdered() where n % 3 == 0 select n * n));
Console.WriteLine(string.Join(" ", numbers.AsParallel().OrderBy(n => n % 3).ThenByDescending(n => n).Take(4)));
Console.WriteLine(string.Join(" ", numbers.AsParallel().GroupBy(n => n % 2).OrderBy(g => g.Key).Select(g => g.Sum())));
Console.WriteLine($"{ParallelEnumerable.Range(1, 10).Sum()} {numbers.AsParallel().Sum(n => n * 0.5)} {numbers.AsParallel().Count(n => n > 4)}");
Console.WriteLine($"{numbers.AsParallel().Any(n => n > 19)} {numbers.AsParallel().All(n => n > 19)} {new int[0].AsParallel().Count()}");
Console.WriteLine(numbers.AsParallel().Aggregate(0, (sum, n) => sum + n, (a, b) => a + b, sum => sum / 2));
int total = 0;
numbers.AsParallel().WithDegreeOfParallelism(2).ForAll(n => Interlocked.Add(ref total, n));
Console.WriteLine(total);
try { numbers.AsParallel().Select(n => 1 / (n - 7)).ToList(); }
catch (AggregateException e) { Console.WriteLine(e.Message); }
try { numbers.AsParallel().WithCancellation(new CancellationToken(true)).Select(n => n).ToArray(); }
catch (OperationCanceledException e) { Console.WriteLine(e.Message); }
