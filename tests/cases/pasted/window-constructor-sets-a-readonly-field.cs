public partial class MainWindow : Window
{
    private readonly Settings _settings;
    public MainWindow()
    {
        InitializeComponent();
        _settings = LoadSettingsAsync().ConfigureAwait(false).GetAwaiter().GetResult();
        Title = _settings.Title;
    }
    private async Task<Settings> LoadSettingsAsync()
    {
        var json = await File.ReadAllTextAsync("settings.json");
        return JsonConvert.DeserializeObject<Settings>(json);
    }
}
