await Policy.Handle<IOException>(error => error.Message == "busy").RetryAsync(3).ExecuteAsync(async () =>
{
    Console.Write("tried");
    await Task.Delay(1);
    throw new IOException("gone");
});
