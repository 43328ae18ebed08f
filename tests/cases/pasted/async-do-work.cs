private async void backgroundWorker1_DoWork(object sender, DoWorkEventArgs e)
{
    await Task.Delay(1000);
    e.Result = "loaded";
}
private void backgroundWorker1_RunWorkerCompleted(object sender, RunWorkerCompletedEventArgs e)
{
    label1.Text = "finished";
}
