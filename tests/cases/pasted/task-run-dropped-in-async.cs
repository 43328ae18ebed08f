public async Task SaveAsync()
{
    await _audit.WriteAsync();
    Task.Run(() => Compress());
    Console.WriteLine("saved");
}
