// Two tasks add to one counter: exploring finds the schedule that loses an update.
var count = 0;
var first = Task.Run(() => { count++; });
var second = Task.Run(() => { count++; });
await Task.WhenAll(first, second);
Console.WriteLine(count);
