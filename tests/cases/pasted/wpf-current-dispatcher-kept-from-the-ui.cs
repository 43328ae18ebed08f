private async void Load_Click(object sender, RoutedEventArgs e)
{
    var dispatcher = Dispatcher.CurrentDispatcher;
    await Task.Run(() => dispatcher.Invoke(() => StatusLabel.Content = "loaded"));
}
