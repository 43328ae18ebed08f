var gate = new ReaderWriterLockSlim();
int a = 0, b = 0;
Task writer = Task.Run(() => { gate.EnterWriteLock(); a = 1; b = 1; gate.ExitWriteLock(); });
gate.EnterReadLock();
Console.Write($"{a}{b}");
gate.ExitReadLock();
await writer;
// results: 00 | 11
