Animal rex = new Dog("Rex", 3);
Animal twin = rex with { };
Console.WriteLine($"{twin} {rex == twin} {rex.Equals(new Animal("Rex"))} {rex == new Dog("Rex", 4)} {rex.GetHashCode() == twin.GetHashCode()}");
var (name, age) = (Dog)rex;
Console.WriteLine($"{name} {age} {new Empty()} {new Pair(1, 2) with { B = 3 }}");
var tagged = new Tagged("a") with { };
Console.WriteLine($"{tagged} {tagged == new Tagged("A")}");
var anonymous = new { A = 1, B = "x" };
Console.WriteLine($"{anonymous} {anonymous.Equals(new { A = 1, B = "x" })} {anonymous with { A = 2 }}");

record Animal(string Name);
record Dog(string Name, int Age) : Animal(Name);
record Empty;
record struct Pair(int A, int B);
record Tagged(string Tag)
{
    public int Copies;
    protected Tagged(Tagged original) { Tag = original.Tag; Copies = original.Copies + 1; }
    public virtual bool Equals(Tagged other) => string.Equals(Tag, other?.Tag, StringComparison.OrdinalIgnoreCase);
    public override int GetHashCode() => 0;
}
