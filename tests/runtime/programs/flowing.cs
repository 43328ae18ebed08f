using static Show;

var l = new AsyncLocal<string>();
l.Value = "a";
var c = new CancellationTokenSource();
c.Token.Register(() => Print("reg " + l.Value));
c.Token.UnsafeRegister(
    _ => Print("unsafe " + l.Value), null);
var s = new TaskCompletionSource();
var k = s.Task.ContinueWith(
    _ => Print("cont " + l.Value));
var cold = new Task(() => Print("cold " + l.Value));
l.Value = "b";
c.Cancel();
s.SetResult();
await k;
cold.Start();
await cold;
void Sync() => l.Value = "sync";
Sync();
Print(l.Value);
async IAsyncEnumerable<int> G()
{
    l.Value = "it";
    yield return 1;
    Print("iter " + l.Value);
}
await foreach (var _ in G()) Print("body " + l.Value);
Parallel.For(0, 1, i => l.Value = "par");
Print(l.Value);
var d = new TaskCompletionSource();
var tm = new System.Timers.Timer(10) { AutoReset = false };
tm.Elapsed += (_, _) =>
{
    Print("elapsed " + l.Value);
    d.SetResult();
};
tm.Start();
await d.Task;
Print(l.Value);
