private void MainForm_FormClosing(object sender, FormClosingEventArgs e)
{
    SaveSettingsAsync().GetAwaiter().GetResult();
}
private async Task SaveSettingsAsync()
{
    using (var writer = new StreamWriter("settings.json"))
        await writer.WriteAsync(JsonConvert.SerializeObject(_settings));
}
