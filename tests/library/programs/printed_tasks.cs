class Program
{
    static async Task<string> Name() { await Task.Delay(5000); return "x"; }
    static async Task Work<T>() => await Task.Delay(5000);
    static async ValueTask<int> Count() { await Task.Delay(5000); return 1; }
    static async Task Quick() { }
    static async Task Fail() => throw new TimeoutException();

    static void Main()
    {
        Console.WriteLine("Hello " + Name());
        Console.WriteLine($"{Work<int>()} {Count().AsTask()}");
        Console.WriteLine($"{Quick()} {Fail()} {Task.CompletedTask} {Task.FromResult(1)} {Task.FromException(new Exception())}");
        Console.WriteLine($"{Task.WhenAll(Name(), Name())} {Task.WhenAll(Name(), Work<int>())}");
        Console.WriteLine($"{Task.Run(Name)} {Task.Run(Work<int>)} {Task.Run(() => 1)} {Task.Run(() => { })}");
        Console.WriteLine($"{Task.Delay(5000)} {Task.Delay(5000, new CancellationTokenSource().Token)}");
    }
}
