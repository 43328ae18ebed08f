int done = 0;
Task work = Task.Run(() => { done = 1; });
Console.Write($"{work.Wait(50)} {done}");
// results: False 0 | False 1 | True 1
