var gate = new Gate();
using (await gate.EnterAsync()) { await Task.Delay(10); }
using (await gate.EnterAsync()) { Console.WriteLine("again"); }
class Gate : IDisposable
{
    readonly SemaphoreSlim _one = new(1, 1);
    public async Task<IDisposable> EnterAsync() { await _one.WaitAsync(); return this; }
    public void Dispose() => _one.Release();
}
