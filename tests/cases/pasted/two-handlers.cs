private async void Open_Click(object sender, EventArgs e)
{
    await Task.Delay(10);
    LoadAsync();
}
private void Close_Click(object sender, EventArgs e) => LoadAsync().Wait();
private async Task LoadAsync() => await Task.Delay(100);
