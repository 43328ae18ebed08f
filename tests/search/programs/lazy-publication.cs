int made = 0;
var lazy = new Lazy<int>(() => Interlocked.Increment(ref made), LazyThreadSafetyMode.PublicationOnly);
int[] got = await Task.WhenAll(Task.Run(() => lazy.Value), Task.Run(() => lazy.Value));
Console.Write($"{made}{got[0]}{got[1]}");
// results: 111 | 211 | 222
