// A timer's cancellation has nobody to throw to.
var stop = new CancellationTokenSource(200);
stop.Token.Register(() => throw new FormatException());
await Task.Delay(3000);
Console.WriteLine("survived");
