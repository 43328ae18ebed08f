TaskCompletionSource a = new(), b = new();
Task first = a.Task, second = b.Task;
new Thread(() => { b.SetException(new Exception("2")); a.SetException(new Exception("1")); }).Start();
try { await Task.WhenAll(first, second); } catch (Exception error) { Console.Write(error.Message); }
// results: 1 | 2
