var gate = new SemaphoreSlim(0);
Task release = Task.Run(() => gate.Release());
gate.Dispose();
await release;
Console.Write("released");
// results: ObjectDisposedException | released
