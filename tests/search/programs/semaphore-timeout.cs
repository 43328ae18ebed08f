var gate = new SemaphoreSlim(0);
Task release = Task.Run(() => gate.Release());
bool entered = await gate.WaitAsync(50);
await release;
Console.Write($"{entered} {gate.CurrentCount}");
// results: False 1 | True 0
