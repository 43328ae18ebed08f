var work = FailAsync();
if (await Task.WhenAny(work, Task.Delay(1000)) == work)
    Console.WriteLine("done in time");

static async Task FailAsync()
{
    await Task.Delay(100);
    throw new InvalidDataException("bad frame");
}
