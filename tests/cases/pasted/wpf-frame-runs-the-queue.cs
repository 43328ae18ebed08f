private void Load_Click(object sender, RoutedEventArgs e)
{
    var frame = new DispatcherFrame();
    var loading = LoadAsync(frame);
    Dispatcher.PushFrame(frame);
    Console.Write(loading.Result);
}

private async Task<int> LoadAsync(DispatcherFrame frame)
{
    await Task.Delay(100);
    frame.Continue = false;
    return 7;
}
