object left = new(), right = new();
var first = Task.Run(() => { lock (left) { Thread.Sleep(50); lock (right) { } } });
var second = Task.Run(() => { lock (right) { Thread.Sleep(50); lock (left) { } } });
Task.WaitAll(first, second);
