// After ConfigureAwait(false) the method goes on without the UI thread, so it cannot touch a control.
private async void RefreshButton_Click(object sender, EventArgs e)
{
    var headline = await httpClient.GetStringAsync("news/top").ConfigureAwait(false);
    headlineLabel.Text = headline;
}
