// Task.Run unwraps the inner task.
await Task.Run(async () =>
{
    await Task.Delay(200);
    Console.WriteLine("backed up");
});
Console.WriteLine("finished");
