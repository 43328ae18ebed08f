var slot = new SemaphoreSlim(1);
foreach (var file in new[] { "a.tmp", "b.txt" })
{
    await slot.WaitAsync();
    if (file.EndsWith(".tmp")) continue;
    Console.WriteLine(file);
    slot.Release();
}
