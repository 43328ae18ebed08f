var first = new TaskCompletionSource<int>("state");
var second = new TaskCompletionSource<int>(TaskCreationOptions.None);
new Thread(() => { Thread.Sleep(100); first.SetResult(1); second.SetResult(2); }).Start();
await first.Task;
second.Task.Wait();
