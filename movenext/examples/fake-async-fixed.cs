// Until the provider is really async, Task.Run keeps its blocking off the UI thread.
private async void SearchButton_Click(object sender, EventArgs e)
{
    resultLabel.Text = await Task.Run(() => new LegacyProvider().QueryAsync("owls"));
}

class LegacyProvider
{
    public Task<string> QueryAsync(string term)
    {
        Thread.Sleep(800); // the driver only has a blocking call
        return Task.FromResult($"3 books on {term}");
    }
}
