public class Rpc
{
    readonly ConcurrentDictionary<string, TaskCompletionSource<string>> map = new();
    public async Task<string> CallAsync()
    {
        consumer.Received += (m, ea) => { if (map.TryRemove(ea.Id, out var t)) t.TrySetResult("x"); };
        await channel.BasicConsumeAsync(consumer);
        await channel.DeclareAsync("q");
        var tcs = new TaskCompletionSource<string>();
        map["a"] = tcs;
        await channel.BasicPublishAsync("a");
        return await tcs.Task;
    }
}
