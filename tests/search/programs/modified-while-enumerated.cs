var items = new List<int> { 1, 2 };
Task add = Task.Run(() => items.Add(3));
int sum = 0;
foreach (int item in items) sum += item;
await add;
Console.Write(sum);
// results: 3 | 6 | InvalidOperationException
