private void Form1_Load(object sender, EventArgs e)
{
    var done = new ManualResetEvent(false);
    string result = null;
    Func<Task> go = async () => { result = await DownloadAsync(); done.Set(); };
    go();
    done.WaitOne();
    label1.Text = result;
}
