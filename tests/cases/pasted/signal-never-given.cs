var signal = new SemaphoreSlim(0);
signal.Release();
for (var i = 0; i < 2; i++)
    await signal.WaitAsync();
