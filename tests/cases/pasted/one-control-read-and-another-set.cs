private async void Go_Click(object sender, RoutedEventArgs e)
{
    await Task.Run(() =>
    {
        int n = int.Parse(CountBox.Text);
        ResultLabel.Content = Compute(n);
    });
}
