using System.Collections.Immutable;
var l = ImmutableList<int>.Empty;
for (int i = 0; i < 3000; i++) l = l.Insert(i / 2, i);
var old = l; l = l.RemoveAt(1500).SetItem(0, -1).Remove(7).Add(5);
Console.WriteLine($"{old.Count} {l.Count} {l[0]} {l[1499]} {l.Last()} {l.IndexOf(9)} {l.Sum()} {old[0]} {l.ToBuilder().Count} {l.Sort()[1]}");
var d = ImmutableDictionary<int, string>.Empty.Add(3, "c").Add(1, "a"); var b = d.ToBuilder(); b[1] = "z"; b.Remove(3); b.Add(2, "b");
Console.WriteLine($"{string.Join(",", d)} {string.Join(",", b.ToImmutable())} {ReferenceEquals(d, d.Remove(9))} {ReferenceEquals(d, d.SetItem(1, "a"))}");
