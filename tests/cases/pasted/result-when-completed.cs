public async Task<int> ReadAsync()
{
    var task = CachedAsync();
    return task.IsCompletedSuccessfully ? task.Result : await task;
}
Task<int> CachedAsync() => Task.FromResult(42);
