public partial class LogWindow : Window
{
    private readonly ObservableCollection<string> lines = new();
    private readonly object gate = new();

    private async void Follow_Click(object sender, RoutedEventArgs e)
    {
        BindingOperations.EnableCollectionSynchronization(lines, gate);
        LogListBox.ItemsSource = lines;
        await Task.Run(() => { lock (gate) lines.Add("started"); });
    }
}
