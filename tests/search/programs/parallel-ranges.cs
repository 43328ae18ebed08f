// One worker starts at 0 and the other at 2, and each helps the other when it has finished.
Parallel.For(0, 4, new ParallelOptions { MaxDegreeOfParallelism = 2 }, i => Console.Write(i));
// results: 0123 | 0132 | 0213 | 0231 | 2013 | 2031 | 2301 | 2310
