// An async iterator runs only when its consumer asks for the next item.
await foreach (var reading in ReadSensorAsync())
{
    Console.WriteLine($"got {reading}");
}

static async IAsyncEnumerable<int> ReadSensorAsync()
{
    for (var degrees = 18; degrees < 21; degrees++)
    {
        await Task.Delay(100);
        yield return degrees;
    }
}
