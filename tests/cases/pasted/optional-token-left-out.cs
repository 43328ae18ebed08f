public async Task ImportAsync(CancellationToken token)
{
    await ParseAsync("rows.csv");
}
private async Task ParseAsync(string path, CancellationToken token = default) => await Task.Delay(400, token);
