using System.Collections;
using System.Collections.Frozen;
using System.Collections.Immutable;

void Try(string what, Action change)
{
    try { change(); Console.WriteLine($"{what}: passes"); }
    catch (Exception e) { Console.WriteLine($"{what}: {e.GetType().Name}: {e.Message}"); }
}

foreach (var list in new IList<int>[] { ImmutableList.Create(1, 2), ImmutableArray.Create(1, 2) })
{
    Try("Add", () => list.Add(3));
    Try("Insert", () => list.Insert(0, 3));
    Try("Remove", () => list.Remove(1));
    Try("RemoveAt", () => list.RemoveAt(0));
    Try("Clear", list.Clear);
    Try("set", () => list[0] = 3);
    Console.WriteLine($"{string.Join(",", list)} {list.IsReadOnly} {list.Contains(2)}");
}

var pairs = new Dictionary<int, int> { [1] = 2 };
foreach (var map in new IDictionary<int, int>[] { pairs.ToImmutableDictionary(), pairs.ToFrozenDictionary() })
{
    Try("Add", () => map.Add(3, 4));
    Try("Add a pair", () => map.Add(new KeyValuePair<int, int>(3, 4)));
    Try("Remove", () => map.Remove(1));
    Try("Clear", map.Clear);
    Try("set", () => map[1] = 3);
    Console.WriteLine($"{map.Count} {map[1]}");
}

foreach (var set in new ISet<int>[] { ImmutableHashSet.Create(1), new[] { 1 }.ToFrozenSet() })
{
    Try("Add", () => set.Add(3));
    Try("Add to a collection", () => ((ICollection<int>)set).Add(3));
    Try("Remove", () => set.Remove(1));
    Try("UnionWith", () => set.UnionWith([4]));
    Try("Clear", set.Clear);
    Console.WriteLine(string.Join(",", set));
}

ImmutableArray<int> unset = default;
Console.WriteLine($"{unset.IsDefault} {unset.IsDefaultOrEmpty}");
Try("Length", () => _ = unset.Length);
Try("IsEmpty", () => _ = unset.IsEmpty);
Try("get", () => _ = unset[0]);
Try("Add", () => unset.Add(1));
Try("foreach", () => { foreach (var item in unset) { } });
Try("as a sequence", () => string.Join(",", (IEnumerable<int>)unset));
