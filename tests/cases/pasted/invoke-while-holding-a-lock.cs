private readonly object _lock = new object();
private void button1_Click(object sender, EventArgs e)
{
    Task.Run(() => { lock (_lock) { Thread.Sleep(50); Invoke(new Action(() => label1.Text = "x")); } });
    Thread.Sleep(10);
    lock (_lock) { label1.Text = "y"; }
}
