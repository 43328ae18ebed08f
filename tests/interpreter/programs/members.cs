using System.Collections;

ISource source = new Source();
int heard = 0;
EventHandler listener = (sender, e) => heard++;
source.Changed += listener;
source.Changed += listener;
source.Raise();
source.Changed -= listener;
source.Raise();
Console.WriteLine(heard);
Shape shape = new Square { Size = 2 };
Console.WriteLine($"{shape.Size} {shape[1]} {shape.Kind} {(shape.Size = 5)}");
Func<string> describe = shape.Describe;
Console.WriteLine($"{describe()} {((Square)shape).Inherited()()}");
var slots = new Slots();
slots[1] = 4;
slots[1]++;
ref int slot = ref slots[0];
slot = ref slots[1];
Console.WriteLine($"{slot++} {slots[1]}");
Console.WriteLine($"{string.Join(",", new Evens())} {new Evens().Max()} {new Evens().Cast<object>().Count()}");
var names = new[] { new Name("b"), new Name("a"), new Name("b") };
Array.Sort(names);
Console.WriteLine($"{names[0].Text} {names.Distinct().Count()} {names[1].Equals((object)names[2])} {new Hiding()} {new Hiding().ToString()}");
var copy = new Late(1) { Extra = 2 } with { Id = 3 };
Console.WriteLine($"{copy} {new Wrapper<int>(1) == new Wrapper<int>(1)} {new Wrapper<string>(null)}");
try { throw new Wrapped<int>(5); }
catch (Wrapped<string>) { Console.WriteLine("wrong"); }
catch (Wrapped<int> e) { Console.WriteLine($"{e.Value} {e.Message}"); }

interface ISource { event EventHandler Changed; void Raise(); }
class Source : ISource { public event EventHandler Changed; void ISource.Raise() => Changed?.Invoke(this, EventArgs.Empty); }
abstract class Shape
{
    protected Shape() { Kind = "shape"; }
    public virtual int Size { get; set; }
    public virtual string Kind { get; }
    public abstract int this[int side] { get; }
    public virtual string Describe() => "base";
}
class Square : Shape
{
    public override int Size { get => base.Size * 10; }
    public override int this[int side] => side + Size;
    public override string Describe() => "square";
    public Func<string> Inherited() => base.Describe;
}
class Slots { readonly int[] items = new int[2]; public ref int this[int index] => ref items[index]; }
class Evens : IEnumerable<int>
{
    IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<int>)this).GetEnumerator();
    IEnumerator<int> IEnumerable<int>.GetEnumerator() { yield return 2; yield return 4; }
}
class Name(string text) : IComparable<Name>, IComparable, IEquatable<Name>
{
    public string Text => text;
    public int CompareTo(object other) => throw new NotSupportedException();
    public int CompareTo(Name other) => string.CompareOrdinal(text, other.Text);
    public bool Equals(Name other) => text == other.Text;
    public override int GetHashCode() => text.Length;
}
class Hiding { public new string ToString() => "hidden"; }
record Early(int Id);
record Late(int Id) : Early(Id)
{
    public int Extra { get; init; }
    protected Late(Late original) : base(original) => Extra = original.Extra * 10;
}
record Wrapper<T>(T Value);
class Wrapped<T>(T value) : Exception { public T Value { get; } = value; }
