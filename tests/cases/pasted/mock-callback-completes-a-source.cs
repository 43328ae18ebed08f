[Fact]
public async Task Publishes()
{
    var done = new TaskCompletionSource();
    _bus.Setup(b => b.PublishAsync(It.IsAny<Msg>())).Callback(() => done.SetResult()).Returns(Task.CompletedTask);
    await _worker.StartAsync(CancellationToken.None);
    await done.Task;
}
