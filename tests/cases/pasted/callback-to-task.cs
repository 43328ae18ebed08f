Task<Position> LocateAsync()
{
    var tcs = new TaskCompletionSource<Position>();
    gps.RequestPosition(position => tcs.SetResult(position), error => tcs.SetException(new GpsException(error)));
    return tcs.Task;
}
