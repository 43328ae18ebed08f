private void Wait_Click(object sender, EventArgs e)
{
    statusLabel.Text = "working";
    Thread.Sleep(3000);
    statusLabel.Text = "done";
}
