Console.WriteLine(await new InArguments(2).Show());
Console.WriteLine(await new InInitializer(2).Show());

class Parent(int given) { public int Given = given; }
class InArguments(int n) : Parent(n++)
{
    public async Task<string> Show() { await Task.Yield(); return $"{Given} {n++} {Read()}"; }
    int Read() => n;
}
class InInitializer(int n)
{
    public async Task<string> Show() { await Task.Yield(); return $"{first} {n}"; }
    readonly int first = n++;
}
