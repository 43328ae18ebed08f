#define LOUD
using static System.Console;
using Pair = (int Left, int Right);

// Counts up.
int total = 0; // so far
#if LOUD
WriteLine(@"two
lines");
#endif
/* Each turn
 * waits. */
foreach (Pair pair in Pairs())
{
    total += await Add(pair.Left); // the slow part
    // Nothing more to do.
}
await Task.Run(() => WriteLine(Describe(total, suffix: "!")));
return args.Length;

async Task<int> Add(int n, int scale = 2) { await Task.Yield(); return total + n * scale; }
string Describe<T>(T value, string prefix = "total ", string suffix = "") => prefix + value + suffix + total;
static IEnumerable<Pair> Pairs() { yield return (1, 2); yield return (3, 4); }

partial class Program { static int Unused => 1; }
