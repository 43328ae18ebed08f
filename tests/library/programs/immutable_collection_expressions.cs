using System.Collections.Immutable;

ImmutableStack<int> stack = [1, 2, 3];
ImmutableQueue<int> queue = [.. stack, 4];
ImmutableList<int> list = [.. queue];
ImmutableArray<int> array = [.. list, 5];
ImmutableHashSet<int> set = [];
Console.WriteLine($"{string.Join(",", stack)} {string.Join(",", queue)} {list.Count} {array[^1]} {set.IsEmpty}");
Console.WriteLine(ImmutableStack.Create(7).Peek() + ImmutableQueue.Create(new[] { 1, 2 }).Peek());
