var thread = new Thread(() => { });
thread.Start();
Console.Write(thread.ThreadState);
thread.Join();
// results: Running | Stopped
