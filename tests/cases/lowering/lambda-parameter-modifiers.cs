const string Nothing = null;
int bonus = 1;
Parse parse = (text, out result) => int.TryParse(text, out result);
Parse fixedValue = (text, out result) => { result = bonus; return true; };
await Task.Run(() => Console.WriteLine(Names.Of(Nothing) + bonus));
Console.WriteLine(parse("12", out var n) && fixedValue("", out var m) ? n + m : 0);

delegate bool Parse(string text, out int result);

static class Names
{
    public static string Of(string text) => "string";
    public static string Of(int? number) => "nullable";
}
