var source = new CancellationTokenSource();
Task cancel = Task.Run(() => source.Cancel());
source.Dispose();
await cancel;
Console.Write("canceled");
// results: ObjectDisposedException | canceled
