using static Show;

var o = new ParallelOptions { MaxDegreeOfParallelism = 1 };
var r = Parallel.For(0, 10, o,
    (i, s) =>
    {
        if (i == 3)
            s.Break();
        Print(i);
    });
Print(r.IsCompleted + " " + r.LowestBreakIteration);
long sum = 0;
Parallel.For(0, 100, () => 0L, (i, s, l) => l + i, l => Interlocked.Add(ref sum, l));
Print(sum);
Attempt("throw",
    () => Parallel.For(0, 5, o,
        i =>
        {
            if (i == 2)
                throw new FormatException("f" + i);
        }));
var c = new CancellationTokenSource();
Attempt("cancel",
    () => Parallel.ForEach(new[] { 1, 2, 3 },
        new ParallelOptions { CancellationToken = c.Token, MaxDegreeOfParallelism = 1 },
        i =>
        {
            Print(i);
            c.Cancel();
        }));
Attempt("invoke",
    () => Parallel.Invoke(() =>
        {},
        () => throw new FormatException("i")));
Parallel.ForEach("ab".Select(x => x), o, (x, s, n) => Print(x + "" + n));
Attempt("dop", () => o.MaxDegreeOfParallelism = 0);
Attempt("both",
    () => Parallel.For(0, 1,
        (i, s) =>
        {
            s.Stop();
            s.Break();
        }));
