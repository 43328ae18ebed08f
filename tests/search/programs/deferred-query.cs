var items = new List<int>();
var doubled = items.Where(item => item > 0).Select(item => item * 2);
var adding = Task.Run(() => items.Add(1));
Console.Write(doubled.Sum());
await adding;
// results: 0 | 2
