Console.WriteLine($"{First.Value} {Second.Value}");
Slots.Own = 1;
var thread = new Thread(() => Console.WriteLine(Slots.Own));
thread.Start();
thread.Join();
Console.WriteLine(Slots.Own);
try { _ = Outer.Broken<int>.Value; } catch (TypeInitializationException e) { Console.WriteLine(e.Message); }

class First { public static int Value = Second.Value + 1; static First() { } }
class Second { public static int Value = First.Value + 10; static Second() { } }
class Slots { [ThreadStatic] public static int Own; }
class Outer { public class Broken<T> { public static int Value; static Broken() => throw new FormatException(); } }
