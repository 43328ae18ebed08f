Console.WriteLine(new Changed(2).Show());
Console.WriteLine(new AfterInitializer(2).Show());
Console.WriteLine(new ByReference(2).Show());
var lazy = new InLambda(2);
lazy.Bump();
Console.WriteLine(lazy.Read());
Console.WriteLine(new Derived(2));

class Parent(int given) { public virtual string Show() => $"{given}"; }
class Changed(int n) : Parent(n++)
{
    readonly int copy = n;
    public override string Show() => $"{base.Show()} {copy} {n}";
}
class AfterInitializer(int n) : Parent(n)
{
    readonly int copy = n++;
    public override string Show() => $"{base.Show()} {copy}";
}
class ByReference(int n) : Parent(Interlocked.Add(ref n, 10))
{
    public override string Show() => $"{base.Show()} {n}";
}
class Reader(Func<int> read) { public int Read() => read(); }
class InLambda(int n) : Reader(() => n) { public void Bump() => n++; }
record Base(int First);
record Derived(int Second) : Base(Second++);
