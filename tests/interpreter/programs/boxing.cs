int n = 1;
object a = n, b = n;
Console.WriteLine($"{a == b} {a.Equals(b)} {ReferenceEquals(a, a)} {a.GetType().Name} {(int)a + 1}");
ICounter shared = new Counter();
ICounter alias = shared;
await Task.Yield();
shared.Bump();
Counter copy = (Counter)alias;
copy.Bump();
Console.WriteLine($"{alias.Count} {copy.Count}");
var list = new List<ICounter> { shared };
list[0].Bump();
Console.WriteLine(shared.Count);
try { _ = (long)a; } catch (InvalidCastException e) { Console.WriteLine(e.Message); }
try { _ = (int)(object)null; } catch (NullReferenceException) { Console.WriteLine("null"); }
Console.WriteLine($"{(DayOfWeek)a} {(int)(object)DayOfWeek.Friday} {a is 1} {a is 1L} {(object)double.NaN is double.NaN}");
object[] strings = new string[1];
try { strings[0] = 1; } catch (ArrayTypeMismatchException) { Console.WriteLine("mismatch"); }

interface ICounter { int Count { get; } void Bump(); }
struct Counter : ICounter { public int Count { get; private set; } public void Bump() => Count++; }
