var a = new TaskCompletionSource();
var b = new TaskCompletionSource();
async Task One() { await a.Task; b.SetResult(); }
async Task Two() { await b.Task; a.SetResult(); }
await Task.WhenAll(One(), Two());
