public partial class SettingsWindow : Window
{
    private readonly Lazy<Settings> _settings = new Lazy<Settings>(() => LoadSettingsAsync().Result);

    private void Window_Loaded(object sender, RoutedEventArgs e)
    {
        Title = _settings.Value.Name;
    }

    private static async Task<Settings> LoadSettingsAsync()
    {
        var json = await File.ReadAllTextAsync("settings.json");
        return JsonConvert.DeserializeObject<Settings>(json);
    }
}
