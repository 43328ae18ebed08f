private void Try_Click(object sender, EventArgs e)
{
    if (!PingAsync().Wait(2000)) statusLabel.Text = "timed out";
}
async Task PingAsync() => await Task.Delay(100);
