var started = new ManualResetEventSlim();
Task inner = Task.Run(() => started.Wait());
Task outer = Task.Run(() => Pass(started, inner));
Console.Write(inner.IsCompleted && !outer.IsCompleted);
static Task Pass(ManualResetEventSlim started, Task task) { started.Set(); return task; }
// results: False | True
