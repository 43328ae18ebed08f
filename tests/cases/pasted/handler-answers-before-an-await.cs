private bool _canClose;
private async void Window_Closing(object sender, CancelEventArgs e)
{
    if (_canClose) return;
    e.Cancel = true;
    await _doc.SaveAsync();
    _canClose = true;
    Close();
}
