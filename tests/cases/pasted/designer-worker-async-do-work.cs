private void button1_Click(object sender, EventArgs e) => backgroundWorker1.RunWorkerAsync();

private async void backgroundWorker1_DoWork(object sender, DoWorkEventArgs e)
{
    e.Result = await client.GetStringAsync(url);
}

private void backgroundWorker1_RunWorkerCompleted(object sender, RunWorkerCompletedEventArgs e)
{
    label1.Text = e.Result.ToString();
}
