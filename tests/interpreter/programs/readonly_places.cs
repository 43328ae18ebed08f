using (var outer = new Outer()) { outer.Inner.Bump(); outer.Bump(); Console.WriteLine($"{outer.Inner.Count} {outer.Count}"); }
foreach (var outer in new Outer[1]) { outer.Inner.Bump(); outer.Bump(); Console.WriteLine($"{outer.Inner.Count} {outer.Count}"); }
new Holder().Show();

struct Inner { public int Count; public void Bump() => Count++; }
struct Outer : IDisposable
{
    public Inner Inner;
    public int Count;
    public void Bump() => Count++;
    public readonly int Peek() { Bump(); Inner.Bump(); return Count + Inner.Count; }
    public void Dispose() => Console.WriteLine($"disposed {Count}");
}
class Holder
{
    readonly Outer own;
    static readonly Outer Shared;
    Outer open;
    public Holder() { own.Bump(); Shared.Bump(); Action later = () => own.Bump(); later(); }
    ref readonly Outer View() => ref open;
    public void Show()
    {
        own.Bump();
        own.Inner.Bump();
        ref readonly var alias = ref open;
        alias.Bump();
        View().Bump();
        Console.WriteLine($"{own.Count} {own.Inner.Count} {Shared.Count} {open.Count} {open.Peek()}");
    }
}
