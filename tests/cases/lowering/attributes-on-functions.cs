#define SHOWN
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

class Program
{
    static async Task Main()
    {
        int offset = 1;
        [Conditional("HIDDEN")] static void Hidden(string text) => Console.WriteLine(text);
        [Conditional("SHOWN")] static void Shown(string text) => Console.WriteLine(text);
        [DebuggerStepThrough]
        [return: NotNull]
        async Task<string> Named([AllowNull] string prefix, [CallerMemberName] string caller = "")
        {
            await Task.Yield();
            return prefix + caller + offset;
        }
        async IAsyncEnumerable<int> Count([EnumeratorCancellation] CancellationToken token = default)
        {
            await Task.Yield();
            yield return token.CanBeCanceled ? 1 : 0;
        }
        var twice = [Obsolete("old")] async ([NotNull] string text) => { await Task.Yield(); return text + text; };
        var plain = [DebuggerHidden] (int n) => n + 1;
        var typed = object (int n) => n;
        Hidden("hidden");
        Shown("shown");
        Console.WriteLine(await Named("in "));
        Console.WriteLine(await twice("ab") + plain(1) + typed(2));
        await foreach (var n in Count().WithCancellation(new CancellationTokenSource().Token)) Console.WriteLine(n);
#if NEVER
        await Task.Delay(1); /* not compiled */
        Console.WriteLine("never");
#elif SHOWN
        await Task.Yield();
#else
        Console.WriteLine("else");
#endif
        Console.WriteLine("end");
    }
}
