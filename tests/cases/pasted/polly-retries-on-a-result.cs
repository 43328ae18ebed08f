var tries = 0;
var policy = Policy.HandleResult<int>(count => count < 3).RetryAsync(5);
Console.Write(await policy.ExecuteAsync(async () => { await Task.Delay(1); return ++tries; }));
