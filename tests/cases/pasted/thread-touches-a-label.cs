private void Start_Click(object sender, RoutedEventArgs e)
{
    new Thread(() =>
    {
        Thread.Sleep(100);
        StatusText.Text = "done";
    }).Start();
}
