// When LINQ calls selectors and disposes its sources, and the less common operators.
Console.WriteLine(Numbers().Where(n => n > 1).Select(n => n * 2).First());
Show(Numbers().Take(2));
Show(Numbers().Zip(Numbers().Skip(1), (a, b) => a * b));
Try(() => Numbers().Select(n => 1 / (n - 2)).ToList());
using (var enumerator = Numbers().Select(n => -n).GetEnumerator())
    Console.WriteLine($"{enumerator.MoveNext()} {enumerator.Current}");

int[] numbers = [3, 1, 2];
Console.WriteLine(numbers.Select(Noted).Last());
Console.WriteLine(numbers.Select(Noted).Count());
Console.WriteLine(numbers.Select(Noted).Any());
Console.WriteLine(numbers.Select(Noted).ElementAt(1));
Show(numbers.Select(Noted).Skip(2));
Console.WriteLine(numbers.OrderBy(Noted).First());
Show(numbers.OrderDescending().SkipLast(1).Append(0));
Show(numbers.SelectMany((n, index) => Enumerable.Repeat(index, n), (n, index) => $"{n}@{index}"));
Show(numbers.GroupBy(n => n % 2, n => n * 10, (key, group) => $"{key}:{group.Sum()}"));
Show(numbers.AggregateBy(n => n > 1, 0, (total, n) => total + n));
Show(numbers.LeftJoin(new[] { "a", "bb" }, n => n, text => text.Length, (n, text) => $"{n}{text}"));
Show(numbers.ExceptBy([1], n => n % 2).Concat(numbers.UnionBy([4, 5], n => n % 4)));
Show(numbers.ToDictionary(n => $"k{n}", n => n * 0.5));
Show(new[] { "b", "A", "a", "B" }.Distinct(StringComparer.OrdinalIgnoreCase).OrderBy(text => text));
Show(numbers.Zip(numbers.Reverse(), numbers));
Console.WriteLine($"{numbers.Average(n => n * 1.5m)} {numbers.Sum(n => (long)n)} {numbers.Max(n => n / 2.0)} {numbers.MinBy(n => -n)} {numbers.SingleOrDefault(n => n > 5, -1)} {numbers.ElementAtOrDefault(7)} {new[] { 0.1f, 0.2f }.Sum()}");
Console.WriteLine($"[{new string[0].Max()}] [{new int?[0].Average()}] {new[] { 1, double.NaN }.Max()} {new[] { 1, double.NaN }.Min()} {Enumerable.Empty<int>().LongCount()}");
Try(() => numbers.ElementAt(3));
Try(() => Numbers().ElementAt(3));
Try(() => new object[] { 1, "a" }.Cast<int>().ToList());
Try(() => ((int[])null!).Where(n => true));
Try(() => numbers.Select((Func<int, int>)null!));
Try(() => Enumerable.Range(0, -1));
Try(() => numbers.Chunk(0));
Try(() => new int[0].Average());
Try(() => new int[0].Aggregate((a, b) => a));

static int Noted(int n) { Console.Write($"<{n}>"); return n; }
static IEnumerable<int> Numbers()
{
    try { yield return 1; yield return 2; yield return 3; }
    finally { Console.WriteLine("disposed"); }
}

static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
