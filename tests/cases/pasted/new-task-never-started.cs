var job = new Task(() => Console.WriteLine("working"));
await job;
