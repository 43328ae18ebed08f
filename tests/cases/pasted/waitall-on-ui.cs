private void Sync_Click(object sender, EventArgs e)
{
    Task.WaitAll(PushAsync(), PushAsync());
}
async Task PushAsync() { await Task.Delay(100); }
