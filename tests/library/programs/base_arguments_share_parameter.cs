var counter = new Counter(1);
counter.Bump();
Console.WriteLine(await counter.Read());
await counter.Add();
Console.WriteLine(counter.Count);
Console.WriteLine(await new Doubled(4).Read());
Console.WriteLine(await new Plain(7).Read());

class Source(Func<Task<int>> read, Func<Task> add = null)
{
    public Func<Task<int>> Read = read;
    public Func<Task> Add = add;
}

class Counter(int count) : Source(async () => { await Task.Yield(); return count; }, async () => { await Task.Yield(); count += 10; })
{
    public int Count => count;
    public void Bump() => count++;
}

class Doubled(int size) : Source(async () => { await Task.Yield(); return size; })
{
    public int Twice = size *= 2;
}

class Plain(int size) : Source(async () => { await Task.Yield(); return size; })
{
    public int Size => size;
}
