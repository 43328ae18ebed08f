private void Fetch_Click(object sender, EventArgs e)
{
    httpClient.GetStringAsync("quote").ContinueWith(
        t => quoteLabel.Text = t.Result,
        TaskScheduler.FromCurrentSynchronizationContext());
}
