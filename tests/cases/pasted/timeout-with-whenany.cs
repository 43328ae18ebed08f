public static async Task<T> WithTimeout<T>(this Task<T> task, TimeSpan timeout)
{
    if (await Task.WhenAny(task, Task.Delay(timeout)) != task) throw new TimeoutException();
    return await task;
}
