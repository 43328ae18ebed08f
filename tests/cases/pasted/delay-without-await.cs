public async Task BlinkAsync()
{
    await lamp.OnAsync();
    Task.Delay(1000);
    await lamp.OffAsync();
}
