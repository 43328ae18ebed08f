var belt = Channel.CreateUnbounded<int>();
var loader = Task.Run(async () =>
{
    for (var box = 0; box < 3; box++)
    {
        await belt.Writer.WriteAsync(box);
    }
});
await foreach (var box in belt.Reader.ReadAllAsync())
    Console.WriteLine(box);
