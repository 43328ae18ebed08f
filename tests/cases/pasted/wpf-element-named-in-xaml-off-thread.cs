partial class Shell : Window
{
    async void Go(object sender, RoutedEventArgs e) => await Task.Run(() =>
        System.Windows.Threading.Dispatcher.CurrentDispatcher.Invoke(() => Status.Content = "done"));
}
