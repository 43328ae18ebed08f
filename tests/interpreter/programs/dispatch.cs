A a = new D();
Console.WriteLine($"{a.Name()} {((C)a).Name()} {((INamed)a).Name()} {((INamed)new E()).Name()}");
Console.WriteLine($"{((IGreeter)new Plain()).Greet()} {((IGreeter)new Loud()).Greet()}");
Console.WriteLine($"{Zero<Meters>().Value} {Cache<int>.Next()} {Cache<int>.Next()} {Cache<string>.Next()}");
IProducer<object> producer = new Words();
Console.WriteLine(producer.Make());
Handler<int> handler = new IntHandler();
Console.WriteLine($"{handler.Handle(1)} {handler.Handle("s")} {handler.Describe<string>()}");
var numbers = new Numbers { 1, 2 };
ICollection<int> collection = numbers;
Console.WriteLine($"{collection.Count} {numbers.Label} {numbers.Sum()}");
Exception failure = new Failure(7);
Console.WriteLine(failure.Message);
Console.WriteLine(Named(second: Say("b"), first: Say("a")));
A missing = null;
try { missing.Take(Say("argument")); } catch (NullReferenceException) { Console.WriteLine("null"); }

static T Zero<T>() where T : IZero<T> => T.Zero;
static string Say(string text) { Console.WriteLine(text); return text; }
static string Named(string first, string second) => first + second;

interface INamed { string Name(); }
class A : INamed { public virtual string Name() => "A"; public void Take(string text) { } }
class B : A { public override string Name() => "B" + base.Name(); }
class C : B { public new virtual string Name() => "C"; }
class D : C { public override string Name() => "D"; }
class E : D, INamed { }
interface IGreeter { string Greet() => "hello"; }
interface ILoud : IGreeter { string IGreeter.Greet() => "HELLO"; }
class Plain : IGreeter { }
class Loud : ILoud { }
interface IZero<T> where T : IZero<T> { static abstract T Zero { get; } }
record struct Meters(int Value) : IZero<Meters> { public static Meters Zero => new(0); }
static class Cache<T> { static int count; public static int Next() => ++count; }
interface IProducer<out T> { T Make(); }
class Words : IProducer<string> { string IProducer<string>.Make() => "word"; }
abstract class Handler<T>
{
    public abstract string Handle(T value);
    public virtual string Handle(string text) => "text";
    public virtual string Describe<U>() => "base";
}
class IntHandler : Handler<int>
{
    public override string Handle(int value) => "int";
    public override string Describe<V>() => typeof(V).Name;
}
class Numbers : List<int> { public string Label = "numbers"; }
class Failure(int code) : InvalidOperationException("failed") { public override string Message => $"{base.Message} with {code}"; }
