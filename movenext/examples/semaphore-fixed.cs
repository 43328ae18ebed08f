// A finally block gives the permit back on every path.
private readonly SemaphoreSlim gate = new(1, 1);

public async Task SaveBothAsync()
{
    try { await SaveAsync(""); }
    catch (ArgumentException) { Console.WriteLine("nothing to save"); }
    await SaveAsync("chapter two");
}

private async Task SaveAsync(string text)
{
    await gate.WaitAsync();
    try
    {
        if (text == "") throw new ArgumentException("The text is empty.");
        await storage.WriteAsync(text);
    }
    finally
    {
        gate.Release();
    }
}
