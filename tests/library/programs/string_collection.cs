using System.Collections.Specialized;

var names = new StringCollection { "a", "b" };
names.AddRange(["c", null]);
names.Insert(1, "x");
names.Remove("b");
names.RemoveAt(0);
names[0] += "y";
lock (names.SyncRoot)
    foreach (var name in names) Console.WriteLine(name?.Length);
Console.WriteLine($"{names.Add("d")} {names.Count} {names.IndexOf("c")} {names.Contains(null)} {names.IsSynchronized}");
try { foreach (var name in names) names.Clear(); }
catch (InvalidOperationException error) { Console.WriteLine(error.Message); }
