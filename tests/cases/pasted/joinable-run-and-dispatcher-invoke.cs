private void Build_Click(object sender, RoutedEventArgs e)
{
    ThreadHelper.JoinableTaskFactory.Run(async () =>
    {
        await Task.Run(() => { Compile(); Dispatcher.Invoke(() => StatusLabel.Content = "done"); });
    });
}
