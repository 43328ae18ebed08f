var signal = new AutoResetEvent(false);
Task consumer = Task.Run(() => { signal.WaitOne(); signal.WaitOne(); });
signal.Set();
signal.Set();
await consumer;
Console.Write("both");
// results: both | deadlock
