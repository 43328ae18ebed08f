Task first = Task.Run(new Action(() => throw new ArgumentException()));
Task second = Task.Run(new Action(() => throw new TimeoutException()));
await Task.WhenAll(first, second);
// results: ArgumentException | TimeoutException
