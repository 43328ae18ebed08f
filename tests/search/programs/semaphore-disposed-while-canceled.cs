var gate = new SemaphoreSlim(0);
var stop = new CancellationTokenSource();
var waiting = gate.WaitAsync(stop.Token);
var disposing = Task.Run(gate.Dispose);
stop.Cancel();
await waiting;
// results: OperationCanceledException | deadlock
