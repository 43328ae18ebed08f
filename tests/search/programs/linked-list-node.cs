var items = new LinkedList<int>([1]);
var first = items.First;
var adding = Task.Run(() => items.AddLast(2));
Console.Write(first.Next is null);
await adding;
// results: False | True
