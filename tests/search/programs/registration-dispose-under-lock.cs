var gate = new object();
var stop = new CancellationTokenSource();
var registration = stop.Token.Register(() => { lock (gate) Console.Write("canceled "); });
var canceling = Task.Run(stop.Cancel);
lock (gate) registration.Dispose();
await canceling;
Console.Write("done");
// results: canceled done | deadlock | done
