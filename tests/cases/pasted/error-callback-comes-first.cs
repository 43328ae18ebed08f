public Task<Location> GetLocationAsync()
{
    var tcs = new TaskCompletionSource<Location>();
    _gps.Request(error => tcs.SetException(new Exception(error)), loc => tcs.SetResult(loc));
    return tcs.Task;
}
