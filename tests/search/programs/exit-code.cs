var setting = Task.Run(() => Environment.ExitCode = 1);
Console.Write(Environment.ExitCode);
await setting;
// results: 0 | 1
