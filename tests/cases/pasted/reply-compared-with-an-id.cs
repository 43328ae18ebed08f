public async Task<Reply> AskAsync()
{
    var id = Guid.NewGuid().ToString();
    var tcs = new TaskCompletionSource<Reply>();
    using var sub = bus.Subscribe<Reply>(r =>
    {
        string got = r.CorrelationId;
        if (got != id) return;
        tcs.TrySetResult(r);
    });
    await bus.PublishAsync(new Question(id));
    return await tcs.Task;
}
