// StartNew with an async lambda gives a task of a task, and the outer one ends at the first await.
await Task.Factory.StartNew(async () =>
{
    await Task.Delay(200);
    Console.WriteLine("backed up");
});
Console.WriteLine("finished");
