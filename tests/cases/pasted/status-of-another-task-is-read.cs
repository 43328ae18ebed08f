static async Task Main()
{
    _ = Task.Run(() => int.Parse("x"));
    var t = Task.Delay(50);
    await t;
    Console.WriteLine(t.Status);
}
