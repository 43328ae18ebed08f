private async void Window_Loaded(object sender, RoutedEventArgs e)
{
    await Task.Run(async () =>
    {
        var rows = await api.LoadRowsAsync();
        Application.Current.Dispatcher.Invoke(() => grid.ItemsSource = rows);
        await Dispatcher.InvokeAsync(() => { Title = "Loaded"; });
        Dispatcher.BeginInvoke(DispatcherPriority.Normal, new Action(() => statusText.Text = "ok"));
    });
}
