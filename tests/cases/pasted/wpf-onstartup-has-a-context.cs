public partial class App : Application
{
    protected override void OnStartup(StartupEventArgs e) => LoadAsync().Wait();

    private static async Task LoadAsync() => await Task.Delay(100);
}
