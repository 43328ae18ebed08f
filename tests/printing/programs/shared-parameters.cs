using System;
using System.Threading.Tasks;

class Base(Func<Task> step)
{
    public Func<Task> Step = step;
}

class InBaseArguments(int count) : Base(async () => { await Task.Yield(); count++; })
{
    public int Count => count;
    public void Add() => count += 10;
}

class InInitializer(string label, int count)
{
    public Func<Task> Step = async () => { await Task.Yield(); count += label.Length; };
    public int Count => count;
    public void Add() => count += 10;
}

class BesideAnUnsharedOne(int count, int by) : Base(async () => { await Task.Yield(); count += by; })
{
    public int Count => count;
}

class InTwoInitializers<T>(int count)
{
    public Func<Task> Step = async () => { await Task.Yield(); count++; };
    public Func<int> Count = () => count;
}

class Program
{
    static async Task Main()
    {
        var first = new InBaseArguments(1);
        first.Add();
        await first.Step();
        Console.WriteLine(first.Count);

        var second = new InInitializer("ab", 1);
        second.Add();
        await second.Step();
        Console.WriteLine(second.Count);

        var third = new BesideAnUnsharedOne(1, 5);
        await third.Step();
        Console.WriteLine(third.Count);

        var fourth = new InTwoInitializers<string>(1);
        await fourth.Step();
        Console.WriteLine(fourth.Count());
    }
}
