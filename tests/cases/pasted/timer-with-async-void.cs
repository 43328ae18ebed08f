var timer = new Timer(async _ =>
{
    await Task.Delay(10);
    throw new InvalidOperationException("The probe is unplugged.");
}, null, 100, 100);
await Task.Delay(1000);
