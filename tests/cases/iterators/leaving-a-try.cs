using System.Collections;

foreach (var n in new Exits().Jumps(4)) Console.WriteLine(n);
foreach (var n in new Exits().Jumps(2)) Console.WriteLine(n);
foreach (var n in new Exits().Jumps(4)) if (n == 1) break;

var failing = Exits.Fails().GetEnumerator();
try { while (failing.MoveNext()) Console.WriteLine(failing.Current); }
catch (Exception e) when (Exits.Say("filter")) { Console.WriteLine(e.Message); }
Console.WriteLine(failing.MoveNext());
failing.Dispose();

var unstarted = Exits.Fails().GetEnumerator();
unstarted.Dispose();
Console.WriteLine(unstarted.MoveNext());

var stubborn = Exits.ThrowsOnDisposal();
stubborn.MoveNext();
try { stubborn.Dispose(); } catch (Exception e) { Console.WriteLine(e.Message); }
Console.WriteLine(stubborn.MoveNext());

foreach (var item in new Exits().Statements(new List<string> { "a", "b", "c" })) Console.WriteLine(item);

class Exits
{
    readonly object gate = new();
    string name = "exits";

    public static bool Say(string text) { Console.WriteLine(text); return true; }

    public IEnumerable<int> Jumps(int stop)
    {
        const string Outer = "outer";
        int turns = 0;
        try
        {
            for (int i = 0; i < 9; i++)
            {
                try
                {
                    if (i == 0) continue;
                    yield return i;
                    try { if (i == stop) yield break; if (i == 3) break; }
                    finally { Say("plain"); }
                }
                finally { turns++; Say($"inner {i}"); }
            }
            if (turns > 3) goto done;
            yield return -1;
        }
        finally { Func<string> told = () => $"{Outer} {name}"; Say(told() + Outer + turns); }
        yield return -2;
    done:
        yield return 100;
    }

    public static IEnumerable<string> Fails()
    {
        try
        {
            try { yield return "first"; throw new Exception("failed"); }
            finally { Say("inner"); }
        }
        finally { Say("outer"); }
    }

    public static IEnumerator<int> ThrowsOnDisposal()
    {
        try
        {
            try { yield return 1; }
            finally { throw new Exception("from finally"); }
        }
        finally { Say("still runs"); }
    }

    public IEnumerable Statements(IEnumerable<string> items)
    {
        using var whole = new Noisy("whole");
        foreach (var item in items)
        {
            using (new Noisy(item))
            {
                switch (item)
                {
                    case "a": yield return item; continue;
                    case "b": lock (gate) yield return item + item; break;
                    default: yield break;
                }
            }
            try { Say("between"); } catch { yield break; }
        }
    }
}

class Noisy(string name) : IDisposable
{
    public void Dispose() => Console.WriteLine($"disposed {name}");
}
