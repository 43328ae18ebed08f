var all = Task.WhenAll(FailAsync("a"), FailAsync("b"));
try { await all; }
catch (Exception error) { Console.WriteLine(error.Message); }
static async Task FailAsync(string name) { await Task.Delay(10); throw new IOException(name); }
