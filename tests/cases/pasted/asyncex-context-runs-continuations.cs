using Nito.AsyncEx;

var main = Environment.CurrentManagedThreadId;
Console.Write(AsyncContext.Run(async () =>
{
    await Task.Delay(10);
    return Environment.CurrentManagedThreadId == main;
}));
