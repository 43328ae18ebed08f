public async Task Send(Message m) { await _tcs.Task; }
private TaskCompletionSource<bool> _tcs = new();
public void OnAck() => _tcs.SetResult(true);
