// An async void method has no task to hold its exception, so it ends the process.
try
{
    Upload();
}
catch (IOException error)
{
    Console.WriteLine($"caught: {error.Message}");
}
await Task.Delay(500);

static async void Upload()
{
    await Task.Delay(100);
    throw new IOException("The disk is full.");
}
