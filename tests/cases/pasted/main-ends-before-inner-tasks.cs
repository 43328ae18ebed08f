static async Task Main()
{
    var tasks = new List<Task>();
    for (int i = 0; i < 3; i++)
    {
        int n = i;
        tasks.Add(Task.Factory.StartNew(async () =>
        {
            await Task.Delay(1000);
            Console.WriteLine($"done {n}");
        }, TaskCreationOptions.LongRunning));
    }
    Task.WaitAll(tasks.ToArray());
    Console.WriteLine("All finished");
}
