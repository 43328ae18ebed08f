class Program
{
    static async Task<int> Main(string[] args)
    {
        var name = args.Length > 0 ? args[0] : "world";
        await Console.Out.WriteLineAsync($"hello {name}");
        await Console.Error.WriteLineAsync("to stderr");
        var version = new Version(1, 2, 3);
        Console.WriteLine(version > new Version("1.2") ? version.ToString(2) : "old");
        return 0;
    }
}
