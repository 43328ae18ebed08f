private async void Load_Click(object sender, RoutedEventArgs e)
{
    await Task.Run(() => Dispatcher.CurrentDispatcher.Invoke(() => StatusLabel.Content = "loaded"));
}
