private void MainForm_FormClosing(object sender, FormClosingEventArgs e)
{
    SaveSettings();
}
private async void SaveSettings() { await File.WriteAllTextAsync("settings.json", _settings.ToJson()); }
