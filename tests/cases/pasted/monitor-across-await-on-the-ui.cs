private readonly object _gate = new object();
private async void Send_Click(object sender, EventArgs e)
{
    Monitor.Enter(_gate);
    try { await modem.SendAsync(); }
    finally { Monitor.Exit(_gate); }
}
