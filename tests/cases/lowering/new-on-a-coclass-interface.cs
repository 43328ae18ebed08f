using System;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

[ComImport, Guid("6F1B0C52-3D47-4E8A-9B21-5C7D0E94A3F6"), CoClass(typeof(Counter))]
interface ICounter
{
    int Start { get; }
    int Step { get; set; }
}

class Counter(int start) : ICounter
{
    public int Start => start;
    public int Step { get; set; }
}

class Program
{
    static async Task Main()
    {
        var counter = new ICounter(await Task.FromResult(3)) { Step = await Task.FromResult(2) };
        await Task.Yield();
        Console.WriteLine(counter.Start + counter.Step);
    }
}
