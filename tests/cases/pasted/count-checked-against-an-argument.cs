public async Task CountAsync(int n)
{
    var count = 0;
    await Task.WhenAll(Enumerable.Range(0, n).Select(async _ => { var c = count; await Task.Delay(1); count = c + 1; }));
    if (count != n) throw new Exception("lost update");
}
