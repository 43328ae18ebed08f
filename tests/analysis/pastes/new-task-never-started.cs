var job = new Task(() => Console.WriteLine("working"));
await job;
// expect: deadlock never-completed
