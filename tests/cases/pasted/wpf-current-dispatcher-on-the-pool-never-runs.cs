private async void Load_Click(object sender, RoutedEventArgs e)
{
    await Task.Run(async () => await Dispatcher.CurrentDispatcher.InvokeAsync(() => Console.Write("shown")));
}
