int sum = 0;
Parallel.For(1, 3, i => sum += i);
Console.Write(sum);
// results: 1 | 2 | 3
