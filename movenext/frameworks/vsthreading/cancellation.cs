namespace Microsoft.VisualStudio.Threading
{
    public static class ThreadingTools
    {
        public static async Task WithCancellation(this Task task, CancellationToken cancellationToken)
        {
            await task.WaitAsync(cancellationToken).ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
            if (!task.IsCompleted) cancellationToken.ThrowIfCancellationRequested();
            task.GetAwaiter().GetResult();
        }

        public static async Task<T> WithCancellation<T>(this Task<T> task, CancellationToken cancellationToken)
        {
            await ((Task)task).WithCancellation(cancellationToken).ConfigureAwait(false);
            return task.Result;
        }

        public static CombinedCancellationToken CombineWith(this CancellationToken original, params CancellationToken[] others) =>
            new(CancellationTokenSource.CreateLinkedTokenSource([original, .. others]));
    }

    public readonly struct CombinedCancellationToken(CancellationTokenSource source) : IDisposable
    {
        public CancellationToken Token { get; } = source.Token;
        public void Dispose() => source.Dispose();
    }
}
