private void Start_Click(object sender, EventArgs e)
{
    Task.Run(() =>
    {
        Crunch();
        BeginInvoke(new Action(() => statusLabel.Text = "done"));
    });
}
