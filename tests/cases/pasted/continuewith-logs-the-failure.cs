FailAsync().ContinueWith(t => Console.WriteLine(t.Exception.InnerException.Message), TaskContinuationOptions.OnlyOnFaulted);
await Task.Delay(500);
static async Task FailAsync() { await Task.Delay(10); throw new IOException("full"); }
