TaskCompletionSource reply = new();
ManualResetEventSlim hooked = new(), passed = new();
Task outer = Task.Run(() => Pass(hooked, reply.Task));
outer.ContinueWith(_ => Console.Write(Thread.CurrentThread.IsThreadPoolThread), TaskContinuationOptions.ExecuteSynchronously)
    .ContinueWith(_ => passed.Set());
hooked.Wait();
reply.SetResult();
passed.Wait();
static Task Pass(ManualResetEventSlim hooked, Task task) { hooked.Set(); return task; }
// results: False | True
