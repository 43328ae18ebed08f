class Lazily { public static int Value; static Lazily() { Console.Write(Program.Last); Value = 1; } }
class Program
{
    public static string Last = "-";
    static int Use(string name) { Last = name; return Lazily.Value; }
    static void Main()
    {
        Task<int> first = Task.Run(() => Use("a")), second = Task.Run(() => Use("b"));
        Console.Write(first.Result + second.Result);
    }
}
// results: a2 | b2
