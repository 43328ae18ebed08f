// Every use of `base` stays non-virtual inside a machine or a closure.
class Base
{
    protected int count;
    public virtual int Value { get => count; set => count = value; }
    public virtual int this[int index] { get => index + count; set => count = index + value; }
    public virtual string Name<T>(T item, string suffix = "?") => $"base {item}{suffix}";
    public virtual bool Take(out int n) { n = 3; return true; }
}

class Derived : Base
{
    public override int Value { get => -1; set { } }
    public override int this[int index] { get => -1; set { } }
    public override string Name<T>(T item, string suffix = "?") => "derived";
    public override bool Take(out int n) { n = -1; return false; }

    public async Task Run<T>(T item)
    {
        base.Value = await Task.FromResult(1);
        base.Value += await Task.FromResult(2);
        base.Value++;
        base[1] = base[2];
        await Task.Yield();
        Func<T, string, string> name = base.Name;
        Func<string> later = () => base.Name(item) + base.count;
        Console.WriteLine($"{base.Value} {name(item, "!")} {later()} {base.Take(out int n)} {n}");
    }

    static Task Main() => new Derived().Run("x");
}
