public partial class MainWindow : Window
{
    private async void Load_Click(object sender, RoutedEventArgs e)
    {
        await Task.Run(() =>
        {
            var filter = SearchBox.Text;
            foreach (var f in Directory.GetFiles(filter)) Process(f);
        });
    }
}
