var cache = new System.Collections.Concurrent.ConcurrentDictionary<int, int>();
int made = 0;
int Get() => cache.GetOrAdd(1, _ => Interlocked.Increment(ref made));
int[] got = await Task.WhenAll(Task.Run(Get), Task.Run(Get));
Console.Write($"{made} {got[0] == got[1]}");
// results: 1 True | 2 True
