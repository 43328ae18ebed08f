private void openButton_Click(object sender, EventArgs e)
{
    var progress = new ProgressForm();
    Console.Write(Task.Run(() => progress.InvokeRequired).Result);
    progress.Invoke(new Action(() => progress.Text = "working"));
}
