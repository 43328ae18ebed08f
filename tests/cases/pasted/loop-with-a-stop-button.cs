private CancellationTokenSource cts;
private async void btnStart_Click(object sender, EventArgs e)
{
    cts = new CancellationTokenSource();
    try
    {
        while (true)
        {
            label1.Text = DateTime.Now.ToString();
            await Task.Delay(1000, cts.Token);
        }
    }
    catch (OperationCanceledException) { }
}
private void btnStop_Click(object sender, EventArgs e) => cts?.Cancel();
