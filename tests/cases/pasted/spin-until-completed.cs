private void Spin_Click(object sender, EventArgs e)
{
    var task = PingAsync();
    while (!task.IsCompleted) { Thread.Sleep(100); }
}
async Task PingAsync() => await Task.Delay(100);
