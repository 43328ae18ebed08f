Console.WriteLine(new Leaf().Read());
Base passing = new Derived();
int number = 0;
Console.WriteLine(passing.Take(ref number, number) + passing.Take(out number, 0L));

class Root { public virtual int Size { get => 1; set { } } }
class Middle : Root { public override int Size => 2; }
class Leaf : Middle { public override int Size => 3; public int Read() => base.Size; }
class Base
{
    public virtual string Take(ref int place, int tag) => "base ref ";
    public virtual string Take(out int place, long tag) { place = 0; return "base out"; }
}
class Derived : Base { public override string Take(ref int place, int tag) => "derived ref "; }
