private readonly SemaphoreSlim _door = new(1, 1);
public async Task PostAsync(string letter)
{
    await _door.WaitAsync();
    await postbox.DropAsync(letter);
    _door.Release();
}
