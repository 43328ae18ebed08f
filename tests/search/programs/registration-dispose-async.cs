var stop = new CancellationTokenSource();
var registration = stop.Token.Register(() => { Console.Write("a"); Console.Write("b"); });
var canceling = Task.Run(stop.Cancel);
await registration.DisposeAsync();
Console.Write("D");
await canceling;
// results: D | abD
