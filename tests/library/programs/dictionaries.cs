// The order, keys and errors of dictionaries and sets.
using System.Collections.Concurrent;

var ages = new Dictionary<string, int> { ["a"] = 1, ["b"] = 2, ["c"] = 3, ["d"] = 4 };
ages.Remove("a");
ages.Remove("c", out int removed);
ages["e"] = 5;
ages.Add("f", 6);
ages.TryAdd("g", 7);
Show(ages);
Show(ages.Keys);
foreach (var (name, age) in ages.Where(pair => pair.Value > 5)) Console.WriteLine($"{name}={age}");
Console.WriteLine($"{removed} {ages.ContainsValue(2)} {ages.GetValueOrDefault("z", -1)} {ages.TryGetValue("z", out int none)} {none} {ages.Values.Sum()} {ages.Keys.Contains("b")} {ages.Keys}");
Try(() => ages["z"]);
Try(() => ages[null!]);
Do(() => ages.Add("b", 0));
Try(() => new Dictionary<int, int>(-1));
IDictionary<string, int> general = ages;
general.Add(new KeyValuePair<string, int>("h", 8));
Console.WriteLine($"{general.Remove(new KeyValuePair<string, int>("h", 0))} {general.Remove("h")} {general.Count} {general.Keys.Count}");

var mixed = new Dictionary<object, string> { [1] = "int", [1L] = "long", [1.0] = "double", ["1"] = "string", ['1'] = "char", [true] = "bool", [(1, 1)] = "tuple", [DayOfWeek.Monday] = "enum" };
Console.WriteLine($"{mixed.Count} {mixed[1L]} {mixed[(1, 1)]} {mixed.ContainsKey(1m)}");
var cells = new Dictionary<Cell, int> { [new Cell { Row = 1 }] = 1 };
var words = new HashSet<Word> { new("a"), new("A"), new("b") };
var byLength = new HashSet<string>(["aa", "bb", "c"], new LengthComparer());
Console.WriteLine($"{cells[new Cell { Row = 1 }]} {words.Count} {string.Join(",", byLength)} {byLength.Contains("zz")} {new HashSet<string?> { null, null }.Count}");

var sorted = new SortedDictionary<string, int>(ages, StringComparer.Ordinal) { ["A"] = 0 };
var list = new SortedList<int, string> { [3] = "c", [1] = "a", [2] = "b" };
Show(sorted);
Console.WriteLine($"{list.Keys[0]} {list.Values[2]} {list.IndexOfKey(2)} {list.IndexOfKey(9)} {sorted.First().Key}");
Do(() => sorted.Add("A", 1));
Do(() => list.Add(1, "x"));
var set = new SortedSet<int>([5, 1, 9, 3], Comparer<int>.Create((a, b) => b - a));
Console.WriteLine($"{set.Min} {set.Max} {string.Join(",", set.GetViewBetween(5, 2))} {string.Join(",", set.Reverse())}");
var numbers = new HashSet<int> { 1, 2, 3, 4 };
numbers.IntersectWith([4, 2, 3, 9]);
numbers.SymmetricExceptWith([3, 7, 8]);
Console.WriteLine($"{string.Join(",", numbers)} {numbers.IsProperSubsetOf([2, 4, 7, 8, 9])} {numbers.Overlaps([1])} {numbers.RemoveWhere(n => n > 6)}");
var shared = new ConcurrentDictionary<int, string> { [3] = "c", [1] = "a", [2] = "b" };
Show(shared.Values);
Console.WriteLine(shared.AddOrUpdate(1, key => "new", (key, old) => old + key) + shared.GetOrAdd(4, (key, suffix) => key + suffix, "!"));

static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

static void Do(Action run) => Try(() => { run(); return "done"; });

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

struct Cell { public int Row; }
class Word(string text)
{
    public string Text => text;
    public override bool Equals(object? other) => other is Word word && string.Equals(Text, word.Text, StringComparison.OrdinalIgnoreCase);
    public override int GetHashCode() => HashCode.Combine(Text.ToUpper());
}
class LengthComparer : IEqualityComparer<string>
{
    public bool Equals(string? x, string? y) => x?.Length == y?.Length;
    public int GetHashCode(string text) => text.Length;
}
