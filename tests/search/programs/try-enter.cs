var gate = new object();
Task holder = Task.Run(() => { lock (gate) { } });
bool entered = Monitor.TryEnter(gate);
if (entered) Monitor.Exit(gate);
await holder;
Console.Write(entered);
// results: False | True
