// Plain iterators: fresh arguments for each enumeration, disposal at each point, and nothing more after a throw.
using System.Collections;

IEnumerable<int> twice = Count(2);
Console.WriteLine(string.Join(",", twice) + " " + string.Join(",", twice) + " " + string.Join(",", twice.Zip(twice, (a, b) => a * b)));
for (int steps = 0; steps < 4; steps++)
{
    IEnumerator<string> items = Nested();
    for (int i = 0; i < steps; i++) Console.Write(items.MoveNext() + " " + items.Current + " ");
    items.Dispose();
    Console.WriteLine("disposed");
}
IEnumerator failing = Fail().GetEnumerator();
try { while (failing.MoveNext()) Console.WriteLine(failing.Current); }
catch (FormatException) { Console.WriteLine("threw, then " + failing.MoveNext()); }
await Task.Yield();

static IEnumerable<int> Count(int n) { while (n > 0) yield return n--; }

static IEnumerator<string> Nested()
{
    try
    {
        try { yield return "a"; } finally { Console.Write("inner "); }
        yield return "b";
    }
    finally { Console.Write("outer "); }
}

static IEnumerable Fail()
{
    try { yield return 1; throw new FormatException(); }
    finally { Console.WriteLine("finally"); }
}
