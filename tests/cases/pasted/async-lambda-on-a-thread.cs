static void Main()
{
    var thread = new Thread(async () =>
    {
        await Task.Delay(500);
        Console.WriteLine("work done");
    });
    thread.Start();
    thread.Join();
    Console.WriteLine("thread finished");
}
