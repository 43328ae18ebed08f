using System.Collections.Frozen;
using System.Collections.Immutable;

static string Show<T>(IEnumerable<T> items) => string.Join(",", items);
var list = ImmutableList.Create(3, 1);
Console.WriteLine($"{Show(list.Add(2).Sort())} {Show(list.Remove(3))} {Show(list.SetItem(0, 9).Insert(1, 8))} {list.Count} {list[1]}");
Console.WriteLine($"{ImmutableList<int>.Empty.IsEmpty} {Show(list.AddRange([5, 6]).RemoveAt(0).RemoveAll(n => n > 5))} {list.IndexOf(1)}");
ImmutableArray<string> array = ["a", "b"];
Console.WriteLine($"{array.Length} {Show(array.Add("c"))} {array.IsDefaultOrEmpty} {default(ImmutableArray<int>).IsDefault}");
foreach (var item in array.Select(s => s.ToUpper()).ToImmutableArray()) Console.Write(item);
var builder = ImmutableArray.CreateBuilder<int>();
builder.Add(7);
var built = builder.ToImmutable();
builder.Add(8);
Console.WriteLine($" {Show(built)} {builder.Count}");
var map = ImmutableDictionary<int, string>.Empty.Add(1, "a").SetItem(2, "b");
Console.WriteLine($"{Show(map)} {map.Remove(1).Count} {map.TryGetValue(2, out var found)} {found} {map.Add(1, "a").Count} {Show(map.Keys)}");
try { map.Add(1, "z"); } catch (ArgumentException error) { Console.WriteLine(error.Message); }
ImmutableHashSet<int> set = [1, 2];
Console.WriteLine($"{set.Add(2) == set} {set.Union([3]).Count} {set.Except([1]).Contains(1)} {list.ToImmutableHashSet().Count}");
Console.WriteLine($"{list.ToImmutableDictionary(n => n, n => n * 2)[3]} {list.ToFrozenDictionary(n => n)[1]} {list.ToFrozenSet().Contains(3)}");
