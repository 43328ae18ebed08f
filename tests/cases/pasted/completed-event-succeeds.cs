Task Download(WebClient client)
{
    var done = new TaskCompletionSource();
    client.DownloadFileCompleted += (object sender, AsyncCompletedEventArgs e) =>
    {
        if (e.Error != null) done.SetException(e.Error);
        else done.SetResult();
    };
    client.DownloadFileAsync(address, "file");
    return done.Task;
}
