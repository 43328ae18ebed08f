public Task ShowAsync(Window dialog)
{
    var tcs = new TaskCompletionSource<bool>();
    dialog.Closed += (s, e) => tcs.TrySetResult(true);
    dialog.Show();
    return tcs.Task;
}
