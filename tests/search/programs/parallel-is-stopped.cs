string seen = "skipped";
Parallel.For(0, 2, (i, state) => { if (i == 0) state.Stop(); else seen = $"{state.IsStopped}"; });
Console.Write(seen);
// results: False | True | skipped
