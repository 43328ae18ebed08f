var tries = 0;
var policy = Policy.WrapAsync(Policy.Handle<IOException>().RetryAsync(2), Policy.TimeoutAsync(1, TimeoutStrategy.Pessimistic));
try { await policy.ExecuteAsync(async () => { await Task.Delay(10); Console.Write(++tries); throw new IOException(); }); }
catch (IOException) { Console.Write(" failed"); }
