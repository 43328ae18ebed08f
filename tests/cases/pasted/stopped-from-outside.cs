public async Task Poll()
{
    while (_running) { await Task.Delay(100); }
    while (true) { var s = await job.GetStatusAsync(); if (s.IsDone) break; await Task.Delay(500); }
}
private bool _running = true;
public void Stop() => _running = false;
