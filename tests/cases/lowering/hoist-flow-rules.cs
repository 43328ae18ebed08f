// Hoisting follows real paths: not past a return, and through a finally that writes. Struct fields count one by one.
struct Point { public int X, Y; }

class Program
{
    static int Number() => 1;
    static bool Yes() => true;
    static void Use(object value) => Console.WriteLine(value);
    static bool Take(out int value) { value = 7; return true; }

    static async Task AfterReturn() { int a = Number(); if (!Yes()) { await Task.Yield(); return; } Use(a); }
    static async Task OtherBranch() { int a = Number(); if (!Yes()) await Task.Yield(); else Use(a); }
    static async Task OtherSection() { int a = Number(); switch (Number()) { case 0: await Task.Yield(); break; case 1: Use(a); break; } }
    static async Task OtherOperand() { int a = Number(); Use(!Yes() ? await Task.FromResult(2) : a); }
    static async Task WrittenWhenTrue() { int a = Number(); await Task.Yield(); if (Yes() && Take(out a)) Use(a); }
    static async Task ReadInFinally() { int a = Number(); try { await Task.Yield(); a = 2; } finally { Use(a); } }
    static async Task WrittenInFinally() { int a = Number(); await Task.Yield(); while (true) { try { break; } finally { a = 2; } } Use(a); }
    static async Task ReadInsideTry() { int a = Number(); object o = "text"; if (o is string s) { try { Use(a + s); await Task.Yield(); } catch { } } }
    static async Task WrittenInHandlers() { int a; try { a = int.Parse("x"); } catch (FormatException) { await Task.Yield(); a = 5; } Use(a); }

    static async Task Fields()
    {
        Point p, q, r;
        p.X = 1; p.Y = 2; q = p; r = p;
        var t = (Number(), Number());
        await Task.Yield();
        p.X = 3; Use(p.X);
        q.X = 4; q.Y = 5; Use(q.Equals(p));
        r.X = 6; Use(r.Y);
        t.Item1 = 8; Use(t.Item1);
    }

    static async IAsyncEnumerable<int> WrittenAfterYield(int unused)
    {
        int a = Number();
        try { yield return 1; } finally { a = 2; Use(a); }
        await Task.Yield();
    }

    static async Task Main()
    {
        await AfterReturn(); await OtherBranch(); await OtherSection(); await OtherOperand(); await WrittenWhenTrue();
        await ReadInFinally(); await WrittenInFinally(); await ReadInsideTry(); await WrittenInHandlers(); await Fields();
        await foreach (int n in WrittenAfterYield(0)) Use(n);
    }
}
