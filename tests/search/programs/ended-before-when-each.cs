TaskCompletionSource<int> a = new(), b = new();
Task<int> first = a.Task, second = b.Task;
new Thread(() => { b.SetResult(2); a.SetResult(1); }).Start();
await foreach (var task in Task.WhenEach(first, second)) Console.Write(task.Result);
// results: 12 | 21
