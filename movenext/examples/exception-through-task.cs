// An exception is stored in the task, and thrown where the task is awaited.
Task<int> parsing = ParseAsync("twelve");
Console.WriteLine("the call itself did not throw");
try
{
    await parsing;
}
catch (FormatException error)
{
    Console.WriteLine($"the await did: {error.Message}");
}

static async Task<int> ParseAsync(string text)
{
    int number = int.Parse(text);
    await Task.Delay(100);
    return number;
}
