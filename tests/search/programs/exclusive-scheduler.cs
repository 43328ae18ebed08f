var factory = new TaskFactory(new ConcurrentExclusiveSchedulerPair().ExclusiveScheduler);
int count = 0;
async Task Add() { int seen = count; await Task.Yield(); count = seen + 1; }
await Task.WhenAll(factory.StartNew(Add).Unwrap(), factory.StartNew(Add).Unwrap());
Console.Write(count);
// results: 1 | 2
