class Program
{
    static void Main() => RunAsync().GetAwaiter().GetResult();
    static async Task RunAsync()
    {
        await Task.Delay(100);
        Console.WriteLine("done");
    }
}
