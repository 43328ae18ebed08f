using System.Collections.Concurrent;
using static Show;

var two = new ParallelOptions { MaxDegreeOfParallelism = 2 };
var done = new CountdownEvent(11);
Parallel.For(0, 12, two,
    i =>
    {
        if (i == 0)
            done.Wait();
        else
        {
            Console.Write(i + " ");
            done.Signal();
        }
    });
Print("");
done = new CountdownEvent(6);
Parallel.ForEach(new List<int> { 0, 1, 2, 3, 4, 5, 6 }, two,
    i =>
    {
        if (i == 0)
            done.Wait();
        else
        {
            Console.Write(i + " ");
            done.Signal();
        }
    });
Print("");
IEnumerable<int> G()
{
    try
    {
        for (int i = 0; i < 11; i++)
        {
            Console.Write("g");
            yield return i;
        }
    }
    finally
    {
        Console.Write("d");
    }
}
var one = new ParallelOptions { MaxDegreeOfParallelism = 1 };
Parallel.ForEach(G(), one, i => Console.Write(i));
Print("");
Parallel.ForEach(G(), one,
    (i, s) =>
    {
        Console.Write(i);
        if (i == 3)
            s.Break();
    });
Print("");
Parallel.ForEach(Partitioner.Create(G(), EnumerablePartitionerOptions.NoBuffering), one, i => Console.Write(i));
Print("");
Parallel.ForEach(Partitioner.Create(0L, 10L, 4L), one, r => Console.Write(r));
Print("");
var ps = Partitioner.Create(G()).GetPartitions(2);
for (int k = 0; k < 5; k++)
    foreach (var p in ps)
        if (p.MoveNext())
            Console.Write(p.Current);
foreach (var p in ps)
{
    p.Dispose();
    Console.Write(".");
}
Print("");
Attempt("stop",
    () => Parallel.For(0, 1,
        (i, s) =>
        {
            s.Break();
            s.Stop();
        }));
Attempt("empty", () => Partitioner.Create(3, 3));
Attempt("size", () => Partitioner.Create(0, 3, 0));
Attempt("parts", () => Partitioner.Create(G()).GetPartitions(0));
Parallel.For(0, 0,
    () =>
    {
        Print("init");
        return 0;
    },
    (i, s, l) => l, l => Print("finally"));
var c = new CancellationTokenSource();
Attempt("foreign",
    () => Parallel.For(0, 1, new ParallelOptions { CancellationToken = c.Token },
        i =>
        {
            c.Cancel();
            throw new OperationCanceledException("mine");
        }));
Print(new ParallelOptions().TaskScheduler == TaskScheduler.Default);
