// Library code skips the context, and the handler that awaits it still resumes on the UI thread.
private async void RefreshButton_Click(object sender, EventArgs e)
{
    headlineLabel.Text = await GetHeadlineAsync();
}

private async Task<string> GetHeadlineAsync()
{
    var text = await httpClient.GetStringAsync("news/top").ConfigureAwait(false);
    return text.Trim();
}
