var items = new List<int> { 1 };
var slots = new int[2];
Task fill = Task.Run(() => { items.Add(2); slots[1] = 5; });
Console.Write($"{slots.Sum()} {string.Join("", items)}");
await fill;
// results: 0 1 | 0 12 | 5 12
