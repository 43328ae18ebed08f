// Lists, arrays and queues: unstable sorts, enumerators that are structs, and errors.
using System.Collections.ObjectModel;

var random = new Random(7);
foreach (int size in new[] { 3, 10, 40 })
{
    var items = Enumerable.Range(0, size).Select(n => (Key: random.Next(3), Id: n)).ToList();
    items.Sort((a, b) => a.Key.CompareTo(b.Key));
    Show(items.Select(item => item.Id));
}
var jobs = new PriorityQueue<int, int>();
for (int n = 0; n < 20; n++) jobs.Enqueue(n, random.Next(3));
while (jobs.Count > 0) Console.Write($"{jobs.Dequeue()} ");
Console.WriteLine();
string[] names = ["c", "a", "b"];
int[] ranks = [3, 1, 2];
Array.Sort(ranks, names);
Show(names);
var versions = new List<Release> { new(3), new(1), new(2) };
versions.Sort();
Console.WriteLine($"{string.Join(",", versions)} {versions.Max()} {versions.BinarySearch(new(2))} {(1, "b").CompareTo((1, "a")) > 0}");
Do(() => new List<object> { new(), new() }.Sort());
Try(() => new[] { new object(), new object() }.OrderBy(item => item).ToList());

var list = new List<int> { 1, 2, 3, 4, 5 };
var first = list.GetEnumerator();
first.MoveNext();
var second = first;
second.MoveNext();
Console.WriteLine($"{first.Current} {second.Current} {list.Capacity} {list.FindLast(n => n < 3)} {list.TrueForAll(n => n > 0)} {list.LastIndexOf(9)}");
Do(() => list.Insert(9, 0));
Do(() => list.InsertRange(9, [0]));
Do(() => list.RemoveAt(5));
Do(() => list.RemoveRange(4, 2));
Try(() => list.GetRange(-1, 1));
Do(() => list.AddRange(null!));
Do(() => list.ForEach(n => list.Add(n)));
Do(() => list.CopyTo(new int[1]));
ReadOnlyCollection<int> view = list.AsReadOnly();
list.Add(9);
Console.WriteLine($"{view.Count} {view[^1]} {view.Contains(9)}");
Do(() => ((IList<int>)view).Add(1));
IList<int> fixedSize = ranks;
Do(() => fixedSize.Add(1));
Try(() => fixedSize[3]);
Console.WriteLine($"{fixedSize.Count} {fixedSize.IndexOf(2)} {ranks.Contains(3)} {Array.Exists(ranks, n => n > 2)} {Array.ConvertAll(ranks, n => n * 0.5)[0]}");
Array.Fill(ranks, 4, 1, 2);
Array.Reverse(ranks);
Show(ranks);
Do(() => Array.Copy(ranks, new int[1], 2));
Do(() => new LinkedList<int>().RemoveFirst());
var own = new Scores { 2, 4 };
Console.WriteLine($"{own.Mean} {own.Count} {own}");
var pair = Tuple.Create(1, "a");
var (number, letter) = pair;
Console.WriteLine($"{pair} {pair.Item2} {pair.Equals(Tuple.Create(number, letter))} {(1, (2.5, (string?)null))}");

static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

static void Do(Action run) => Try(() => { run(); return "done"; });

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

record Release(int Number) : IComparable<Release> { public int CompareTo(Release? other) => Number - other!.Number; }
class Scores : List<int> { public double Mean => this.Average(); }
