public Task<string> DownloadAsync(Uri address)
{
    var tcs = new TaskCompletionSource<string>();
    var web = new WebClient();
    web.DownloadStringCompleted += (s, e) =>
    {
        if (e.Cancelled) tcs.SetCanceled(); else tcs.SetResult(e.Result);
    };
    web.DownloadStringAsync(address);
    return tcs.Task;
}
