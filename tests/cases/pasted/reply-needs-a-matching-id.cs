public class RpcClient
{
    private readonly ConcurrentDictionary<string, TaskCompletionSource<string>> _pending = new();
    public Task<string> CallAsync(string message, CancellationToken ct = default)
    {
        var id = Guid.NewGuid().ToString();
        var tcs = new TaskCompletionSource<string>(TaskCreationOptions.RunContinuationsAsynchronously);
        _pending.TryAdd(id, tcs);
        _channel.BasicPublish("", "rpc", id, message);
        ct.Register(() => _pending.TryRemove(id, out _));
        return tcs.Task;
    }
    private void OnReceived(string id, string body)
    {
        if (_pending.TryRemove(id, out var tcs)) tcs.TrySetResult(body);
    }
}
