private void Run_Click(object sender, RoutedEventArgs e)
{
    var step = new Action(async () => { _data = await _api.LoadAsync(); });
    step();
    Grid.ItemsSource = _data;
}
