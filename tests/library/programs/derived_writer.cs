var sw = new Tee();
sw.WriteLine("a"); sw.Write(5); sw.WriteLine(6); sw.Write("{0}!", "f"); await sw.WriteLineAsync("z");
Console.WriteLine(sw.ToString());
class Tee : StringWriter
{
    public override void Write(string value) { Console.WriteLine($"W[{value}]"); base.Write(value); }
    public override void WriteLine(string value) { Console.WriteLine($"L[{value}]"); base.WriteLine(value); }
}
