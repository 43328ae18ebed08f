private void Refresh_Click(object sender, RoutedEventArgs e)
{
    Dispatcher.InvokeAsync(() => StatusLabel.Content = "refreshed").Task.Wait();
}
