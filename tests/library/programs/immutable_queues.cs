using System.Collections.Immutable;
var undo = ImmutableStack<string>.Empty;
var pending = ImmutableQueue.Create("a", "b");
while (!pending.IsEmpty) { pending = pending.Dequeue(out var step); await Task.Delay(1); undo = undo.Push(step); }
Console.WriteLine(string.Join("", undo));
