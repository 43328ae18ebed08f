using System.Collections.Concurrent;
var squares = new ConcurrentDictionary<int, long>();
Partitioner.Create(0, 100, 25).AsParallel().ForAll(range => { for (int i = range.Item1; i < range.Item2; i++) squares[i] = (long)i * i; });
Console.WriteLine(squares.Values.Sum());
var query = from n in Enumerable.Range(1, 12).AsParallel() let half = n / 2 where half % 2 == 1 orderby n descending select $"{n}:{half}";
Console.WriteLine(string.Join(" ", query));
await Task.CompletedTask;
