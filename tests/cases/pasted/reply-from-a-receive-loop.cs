public class RpcClient
{
    private readonly ConcurrentDictionary<int, TaskCompletionSource<Response>> _pending = new();
    private int _nextId;
    public RpcClient(ITransport transport) { _transport = transport; _ = Task.Run(ReceiveLoopAsync); }
    private readonly ITransport _transport;

    public async Task<Response> CallAsync(Request request)
    {
        var id = Interlocked.Increment(ref _nextId);
        var tcs = new TaskCompletionSource<Response>(TaskCreationOptions.RunContinuationsAsynchronously);
        _pending[id] = tcs;
        await _transport.SendAsync(id, request);
        return await tcs.Task;
    }

    private async Task ReceiveLoopAsync()
    {
        while (true)
        {
            var response = await _transport.ReceiveAsync();
            if (_pending.TryRemove(response.Id, out var tcs))
                tcs.TrySetResult(response);
        }
    }
}
