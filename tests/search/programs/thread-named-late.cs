var thread = new Thread(() => Console.Write(Thread.CurrentThread.Name ?? "none"));
thread.Start();
thread.Name = "worker";
// results: none | worker
