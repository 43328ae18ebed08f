private void Open_Click(object sender, RoutedEventArgs e)
{
    var thread = new Thread(() =>
    {
        var splash = new Window();
        splash.Title = "Loading";
        splash.ShowDialog();
    });
    thread.SetApartmentState(ApartmentState.STA);
    thread.Start();
}
