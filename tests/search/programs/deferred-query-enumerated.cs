int[] items = [0, 0];
var filling = Task.Run(() => items[1] = 1);
foreach (int item in items.Select(item => item * 2).Skip(1)) Console.Write(item);
await filling;
// results: 0 | 2
