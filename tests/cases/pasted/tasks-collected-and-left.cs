public async Task WaterAsync()
{
    var jobs = new List<Task>();
    for (var bed = 0; bed < 3; bed++)
    {
        jobs.Add(valves.OpenAsync(bed));
    }
    await log.WriteAsync("watered");
}
