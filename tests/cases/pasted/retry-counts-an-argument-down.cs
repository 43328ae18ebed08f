public async Task RunAsync(int retries)
{
    while (true)
    {
        try { await Flaky(); return; }
        catch (IOException) { if (--retries == 0) throw; await Task.Delay(10); }
    }
}
async Task Flaky() { await Task.Delay(1); throw new IOException(); }
