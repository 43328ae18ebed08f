var ready = new TaskCompletionSource<int>();
_ = Task.Run(() =>
{
    var port = int.Parse("eighty");
    ready.SetResult(port);
});
Console.WriteLine(await ready.Task);
