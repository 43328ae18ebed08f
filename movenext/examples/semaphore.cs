// An exception skips Release, and a later, blameless call waits for ever.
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
    if (text == "") throw new ArgumentException("The text is empty.");
    await storage.WriteAsync(text);
    gate.Release();
}
