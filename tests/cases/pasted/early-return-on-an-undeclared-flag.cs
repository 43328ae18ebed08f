private async void Window_Closing(object sender, CancelEventArgs e)
{
    if (_closing) return;
    e.Cancel = true;
    _cts.Cancel();
    try { await _workerTask; } catch (OperationCanceledException) { }
    _closing = true;
    Close();
}
