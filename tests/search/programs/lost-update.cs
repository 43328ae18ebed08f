int count = 0;
Task first = Task.Run(() => { count++; });
Task second = Task.Run(() => { count++; });
await Task.WhenAll(first, second);
Console.Write(count);
// results: 1 | 2
