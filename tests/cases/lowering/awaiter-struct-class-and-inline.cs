// A struct awaiter is copied before OnCompleted sees it. One that resumes inline must not run a finally twice.
using System.Runtime.CompilerServices;

Console.WriteLine(await new StructAwaiter());
Console.WriteLine(await new ClassAwaiter());
try { Console.WriteLine(await new StructAwaiter()); }
finally { Console.WriteLine("finally"); }

struct StructAwaiter : INotifyCompletion
{
    int touched;
    public StructAwaiter GetAwaiter() => this;
    public bool IsCompleted { get { touched++; return false; } }
    public void OnCompleted(Action continuation) { touched += 10; continuation(); }
    public int GetResult() => touched;
}

class ClassAwaiter : ICriticalNotifyCompletion
{
    int touched;
    public ClassAwaiter GetAwaiter() => this;
    public bool IsCompleted { get { touched++; return false; } }
    public void OnCompleted(Action continuation) => throw new InvalidOperationException();
    public void UnsafeOnCompleted(Action continuation) { touched += 10; continuation(); }
    public int GetResult() => touched;
}
