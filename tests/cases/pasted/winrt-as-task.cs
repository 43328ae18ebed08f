public MainPage()
{
    InitializeComponent();
    var file = ApplicationData.Current.LocalFolder.GetFileAsync("x").AsTask().ConfigureAwait(false).GetAwaiter().GetResult();
    Load().Wait();
}
async Task Load() { await FileIO.ReadTextAsync(file); }
