using System.Runtime.CompilerServices;
class Program
{
    [AsyncMethodBuilder(typeof(PoolingAsyncValueTaskMethodBuilder<>))]
    static async ValueTask<int> Pooled(int n) { await Task.Yield(); return n; }
    [AsyncMethodBuilder(typeof(Loud))]
    static async Task Logged() { await Task.Yield(); Console.WriteLine("body"); }
    static async Task Main()
    {
        Console.WriteLine(await Pooled(2));
        await Logged();
        [AsyncMethodBuilder(typeof(Loud))] static async Task Local() { await Task.CompletedTask; }
        await Local();
        var lambda = [AsyncMethodBuilder(typeof(Loud))] async Task () => await Task.CompletedTask;
        await lambda();
    }
}
public class Loud
{
    readonly TaskCompletionSource source = new();
    public static Loud Create() { Console.WriteLine("create"); return new(); }
    public Task Task => source.Task;
    public void Start<T>(ref T m) where T : IAsyncStateMachine => m.MoveNext();
    public void SetStateMachine(IAsyncStateMachine m) { }
    public void SetResult() { Console.WriteLine("result"); source.SetResult(); }
    public void SetException(Exception e) => source.SetException(e);
    public void AwaitOnCompleted<A, T>(ref A a, ref T m) where A : INotifyCompletion where T : IAsyncStateMachine => a.OnCompleted(m.MoveNext);
    public void AwaitUnsafeOnCompleted<A, T>(ref A a, ref T m) where A : ICriticalNotifyCompletion where T : IAsyncStateMachine => a.UnsafeOnCompleted(m.MoveNext);
}
