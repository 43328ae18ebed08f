class Base
{
    public string Name = "base field";
    public string Kind => "base property";
    public string Say(object o) => "base Say";
    public virtual string Greet() => "base Greet";
    public static string Shared = "base static";
    public string this[object key] => "base indexer";
    public Base() { }
    public Base(object o) => Console.WriteLine("object constructor");
    protected Base(string s) => Console.WriteLine("string constructor");
}

class Derived : Base
{
    private new string Name = "derived field";
    protected new string Kind => "derived property";
    protected string Say(string s) => "derived Say";
    private new string Greet() => "derived Greet";
    private new static string Shared = "derived static";
    private string this[string key] => "derived indexer";
    private string Extra() => "instance";
    public Derived() : base("s") { }
    public string Inside() => $"{Name}, {Kind}, {Say("s")}, {Greet()}, {Shared}, {this["k"]}, {this.Extra()}";
}

class Leaf : Derived
{
    public override string Greet() => "leaf Greet";
    public string Below(Derived other) => $"{Name}, {Kind}, {Say("s")}, {other.Kind}, {other.Say("s")}, {Shared}";
}

static class Extensions { public static string Extra(this Derived d) => "extension"; }

class Program
{
    static void Main()
    {
        var d = new Derived();
        Console.WriteLine($"{d.Name}, {d.Kind}, {d.Say("s")}, {d.Greet()}, {Derived.Shared}, {d["k"]}, {d.Extra()}");
        Console.WriteLine(d.Inside());
        Console.WriteLine(new Leaf().Below(d));
        Console.WriteLine(((Base)new Leaf()).Greet());
        _ = new Base("s");
        Console.WriteLine(d is { Name: "base field" });
    }
}
