using System.Runtime.CompilerServices;

static class Program
{
    static string View(Span<int> items) => "span";
    static string View(ReadOnlySpan<int> items) => "readonly";
    static string View(IEnumerable<int> items) => "sequence";
    static string Many(params int[] items) => "array";
    static string Many(params ReadOnlySpan<int> items) => "span";
    static string Pick(int number) => "int";
    [OverloadResolutionPriority(1)]
    static string Pick(long number) => "long";

    static async Task Main()
    {
        await Task.Yield();
        int[] array = [1];
        Console.WriteLine($"{View([1])} {View(array)} {View(new List<int>())} {Many(1, 2)} {Many()} {Many(array)} {Pick(1)}");
        var meters = new Meters();
        Console.WriteLine($"{meters + meters} {checked(meters + meters)} {-meters} {checked(-meters)}");
        Console.WriteLine($"{(byte)meters} {checked((byte)meters)}");
    }
}

struct Meters
{
    public static string operator +(Meters a, Meters b) => "sum";
    public static string operator checked +(Meters a, Meters b) => "checked sum";
    public static int operator -(Meters a) => 1;
    public static int operator checked -(Meters a) => 2;
    public static explicit operator byte(Meters m) => 3;
    public static explicit operator checked byte(Meters m) => 4;
}
