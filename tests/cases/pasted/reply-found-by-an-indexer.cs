class Client
{
    readonly Dictionary<int, Pending> _calls = new();
    int _id = 40;
    class Pending { public TaskCompletionSource<string> Source = new(); }
    public async Task<string[]> Both()
    {
        _ = Pump();
        return await Task.WhenAll(Call("a"), Call("b"));
    }
    Task<string> Call(string s) { var p = new Pending(); _calls[++_id] = p; wire.Send(_id, s); return p.Source.Task; }
    async Task Pump()
    {
        await foreach (var m in wire.ReadAllAsync())
        {
            int id = m.Id;
            _calls[id].Source.SetResult(m.Text);
            _calls.Remove(id);
        }
    }
}
