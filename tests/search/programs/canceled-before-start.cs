var source = new CancellationTokenSource();
Task work = Task.Run(() => Console.Write("ran "), source.Token);
source.Cancel();
try { await work; } catch (OperationCanceledException) { }
Console.Write(work.Status);
// results: Canceled | ran RanToCompletion
