private void worker_DoWork(object sender, DoWorkEventArgs e)
{
    worker.ReportProgress(50);
    label1.Text = "half way";
}

private void worker_ProgressChanged(object sender, ProgressChangedEventArgs e) => bar.Value = e.ProgressPercentage;

private void worker_RunWorkerCompleted(object sender, RunWorkerCompletedEventArgs e)
{
    if (e.Error != null) throw e.Error;
}
