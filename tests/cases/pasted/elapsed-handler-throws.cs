var timer = new System.Timers.Timer(100);
timer.Elapsed += async (s, e) =>
{
    await Task.Delay(10);
    throw new InvalidOperationException("no paper");
};
timer.Start();
await Task.Delay(1000);
