private CancellationTokenSource _cts;
private async void btnStart_Click(object sender, EventArgs e)
{
    _cts = new CancellationTokenSource();
    int seconds = int.Parse(txtSeconds.Text);
    try { await Task.Delay(seconds * 1000, _cts.Token); }
    catch (OperationCanceledException) { MessageBox.Show("Stopped"); }
}
private void btnCancel_Click(object sender, EventArgs e) { _cts.Cancel(); }
