// Returning a task lets the caller await it, and catch what it throws.
try
{
    await UploadAsync();
}
catch (IOException error)
{
    Console.WriteLine($"caught: {error.Message}");
}

static async Task UploadAsync()
{
    await Task.Delay(100);
    throw new IOException("The disk is full.");
}
