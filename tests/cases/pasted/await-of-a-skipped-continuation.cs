static async Task Main()
{
    await Task.Delay(100)
        .ContinueWith(t => Console.WriteLine(t.Exception), TaskContinuationOptions.OnlyOnFaulted);
    Console.WriteLine("done");
}
