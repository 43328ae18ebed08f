var job = new Task(async () =>
{
    await Task.Delay(100);
    Console.WriteLine("worked");
});
job.Start();
await job;
Console.WriteLine("finished");
