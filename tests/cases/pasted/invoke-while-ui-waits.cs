private void Scan_Click(object sender, EventArgs e)
{
    var work = Task.Run(() =>
    {
        Invoke(new Action(() => statusLabel.Text = "scanning"));
    });
    work.Wait();
}
