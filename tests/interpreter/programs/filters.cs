try
{
    try { Inner(); }
    catch (FormatException) when (Log("wrong type", true)) { }
    catch (Exception) when (Log("first filter", false)) { }
    finally { Console.WriteLine("middle finally"); }
}
catch (Exception) when (Throws()) { Console.WriteLine("never"); }
catch (Exception e) when (Log("second filter", true)) { Console.WriteLine($"caught {e.Message}"); }
try
{
    try { Inner(); }
    finally { throw new FormatException("replaced"); }
}
catch (Exception e) { Console.WriteLine(e.Message); }
for (int i = 0; i < 3; i++)
{
    try { if (i == 0) continue; if (i == 1) break; }
    finally { Console.WriteLine($"left {i}"); }
}
Console.WriteLine(Returned());

static void Inner() { try { throw new InvalidOperationException("inner"); } finally { Console.WriteLine("inner finally"); } }
static bool Log(string text, bool result) { Console.WriteLine(text); return result; }
static bool Throws() => throw new FormatException();
static int Returned() { int n = 1; try { return n; } finally { n = 2; } }
