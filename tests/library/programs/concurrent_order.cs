using System.Collections.Concurrent;
var d = new ConcurrentDictionary<int, string>();
foreach (var k in new[] { 5, 3, 9, 1 })
    d[k] = "v" + k;
Console.WriteLine(string.Join(",", d.Keys));
Console.WriteLine(string.Join(",", d));
var bag = new ConcurrentBag<int> { 1, 2, 3 };
Console.WriteLine(string.Join(",", bag));
bag.TryTake(out var t);
Console.WriteLine(t);
var s = new ConcurrentStack<int>();
s.PushRange(new[] { 1, 2, 3, 4 });
var buf = new int[3];
Console.WriteLine(s.TryPopRange(buf));
Console.WriteLine(string.Join(",", buf));
Console.WriteLine(s.TryPopRange(buf, 1, 2));
Console.WriteLine(string.Join(",", buf));
Console.WriteLine(s.TryPopRange(buf));
void T(Action a)
{
    try
    {
        a();
        Console.WriteLine("ok");
    }
    catch (Exception e)
    {
        Console.WriteLine(e.GetType().Name + e.Message);
    }
}
T(() => s.TryPopRange(null));
T(() => s.TryPopRange(buf, 2, 2));
T(() => s.TryPopRange(buf, -1, 2));
T(() => s.TryPopRange(buf, 0, -1));
T(() => s.TryPopRange(new int[0]));
T(() => s.TryPopRange(buf, 4, 0));
