ManualResetEventSlim go = new(), passed = new();
Task shared = new(() => { }), done = Task.CompletedTask;
async Task Hold(Task task) { await task; passed.Wait(); }
new Thread(() => { go.Wait(); _ = Hold(shared); shared.Start(); }) { IsBackground = true }.Start();
await All(go, shared, done);
passed.Set();
Console.Write("passed");
static Task All(ManualResetEventSlim go, params Task[] tasks) { go.Set(); return Task.WhenAll(tasks); }
// results: deadlock | passed
