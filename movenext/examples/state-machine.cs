// Two awaits give two states, and a local that is read after one becomes a field.
public async Task<int> TotalAsync()
{
    int total = await CountAsync("apples");
    total += await CountAsync("pears");
    return total;
}

private async Task<int> CountAsync(string fruit)
{
    await Task.Delay(100);
    return fruit.Length;
}
