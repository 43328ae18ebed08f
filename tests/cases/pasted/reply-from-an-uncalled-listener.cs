public class JsonRpc
{
    readonly ConcurrentDictionary<Guid, TaskCompletionSource<string>> waiting = new();
    public async Task<string> InvokeAsync(string method)
    {
        var id = Guid.NewGuid();
        var tcs = new TaskCompletionSource<string>(TaskCreationOptions.RunContinuationsAsynchronously);
        waiting.TryAdd(id, tcs);
        await socket.SendAsync(new Envelope(id, method));
        return await tcs.Task;
    }
    public async Task ListenAsync(CancellationToken ct)
    {
        while (!ct.IsCancellationRequested)
        {
            Envelope reply = await socket.ReceiveAsync(ct);
            if (waiting.TryRemove(reply.Id, out var tcs)) tcs.SetResult(reply.Body);
        }
    }
}
