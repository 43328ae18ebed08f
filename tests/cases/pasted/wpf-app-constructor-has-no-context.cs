public partial class App : Application
{
    public App() => LoadAsync().GetAwaiter().GetResult();

    protected override void OnStartup(StartupEventArgs e) => base.OnStartup(e);

    private static async Task LoadAsync() => await Task.Delay(100);
}
