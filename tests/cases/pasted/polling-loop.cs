public async Task PollAsync()
{
    while (true)
    {
        await Task.Delay(1000);
        Console.WriteLine("tick");
    }
}
