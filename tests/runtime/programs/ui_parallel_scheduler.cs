// host: ui
using static Show;

var o = new ParallelOptions { TaskScheduler = TaskScheduler.FromCurrentSynchronizationContext() };
Parallel.For(0, 2, o, i => Print(i + Where));
await Task.Run(() => Parallel.For(0, 2, o, i => Print(i + Where)));
await Parallel.ForAsync(0, 2, o,
    async (i, t) =>
    {
        Print(i + Where);
        await Task.Delay(10);
        Print(i + Where);
    });
await Parallel.ForEachAsync(new[] { 1, 2 }, o,
    async (i, t) =>
    {
        Print(i + Where);
        await Task.Delay(10).ConfigureAwait(false);
        Print(i + Where);
    });
