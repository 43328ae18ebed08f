public async Task Run()
{
    try { await Task.Delay(10); throw new Fault("x"); }
    catch (Fault f) { Console.WriteLine("handled"); }
}
