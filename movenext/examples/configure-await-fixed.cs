// Without ConfigureAwait(false) the rest of the handler is posted back to the UI thread.
private async void RefreshButton_Click(object sender, EventArgs e)
{
    var headline = await httpClient.GetStringAsync("news/top");
    headlineLabel.Text = headline;
}
