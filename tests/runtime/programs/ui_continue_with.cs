// host: ui
// Yields take turns, a timed Wait gives up, and a ContinueWith on the UI scheduler deadlocks a Wait.
static async Task Turns(string name)
{
    for (int i = 0; i < 2; i++) { Console.WriteLine($"{name}{i}"); await Task.Yield(); }
}

await Task.WhenAll(Turns("a"), Turns("b"));
Task stuck = Turns("c");
Console.WriteLine($"{stuck.Wait(300)} {stuck.Status}");
await stuck;
Task.Run(() => Turns("d")).Wait();
Task follower = Task.Delay(300).ContinueWith(_ => Console.WriteLine("never"), TaskScheduler.FromCurrentSynchronizationContext());
Console.WriteLine(follower.Status);
follower.Wait();
