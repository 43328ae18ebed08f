int count = 0;
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.Write(count);
Task.Run(() => count = 1);
// results: 0 | 1
