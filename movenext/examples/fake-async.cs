// A provider whose Async method blocks inside: awaiting it frees nothing.
private async void SearchButton_Click(object sender, EventArgs e)
{
    resultLabel.Text = await new LegacyProvider().QueryAsync("owls");
}

class LegacyProvider
{
    public Task<string> QueryAsync(string term)
    {
        Thread.Sleep(800); // the driver only has a blocking call
        return Task.FromResult($"3 books on {term}");
    }
}
