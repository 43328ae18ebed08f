private async void Window_Closing(object sender, CancelEventArgs e)
{
    bool saved = await _doc.TrySaveAsync();
    if (!saved)
    {
        e.Cancel = true;
    }
}
