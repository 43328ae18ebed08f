using var timer = new Timer(async _ =>
{
    try { await probe.ReadAsync(); }
    catch (Exception error) { Console.WriteLine(error.Message); }
}, null, 200, 200);
await Task.Delay(500);
