class Program
{
    static void Main()
    {
        RunAsync();
    }
    static async Task RunAsync()
    {
        await Task.Delay(100);
        Console.WriteLine("never printed");
    }
}
