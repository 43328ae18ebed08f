public async Task RunAsync()
{
    var attempt = 0;
    while (true)
    {
        try { await Flaky(); return; }
        catch (IOException) { if (++attempt >= _options.MaxAttempts) throw; await Task.Delay(10); }
    }
}
async Task Flaky() { await Task.Delay(1); throw new IOException(); }
