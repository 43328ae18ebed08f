public partial class MainWindow : Window
{
    private async void Open_OnClick(object? sender, RoutedEventArgs e)
    {
        await Dispatcher.UIThread.InvokeAsync(async () => { await Task.Delay(10); Console.Write("shown "); });
        Console.Write("done");
    }
}
