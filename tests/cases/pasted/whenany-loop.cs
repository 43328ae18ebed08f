var pending = new List<Task<int>> { WorkAsync(300), WorkAsync(100) };
while (pending.Count > 0)
{
    var done = await Task.WhenAny(pending);
    pending.Remove(done);
    Console.WriteLine(done.Result);
}
static async Task<int> WorkAsync(int ms) { await Task.Delay(ms); return ms; }
