public static async void SafeFireAndForget(this Task task, Action<Exception> onError = null)
{
    try { await task.ConfigureAwait(false); }
    catch (Exception ex) when (onError != null) { onError(ex); }
}
