private readonly ConcurrentDictionary<int, TaskCompletionSource<Reply>> _calls = new();
public async Task<Reply> SendAsync(Command cmd)
{
    var tcs = new TaskCompletionSource<Reply>();
    await _ws.SendAsync(cmd);
    return await tcs.Task;
}
private void OnMessage(Reply reply)
{
    if (_calls.TryRemove(reply.Id, out var tcs)) tcs.SetResult(reply);
}
