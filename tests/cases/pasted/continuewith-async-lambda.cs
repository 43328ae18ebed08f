await Task.Delay(100).ContinueWith(async _ =>
{
    await Task.Delay(100);
    Console.WriteLine("second step");
});
Console.WriteLine("all done");
