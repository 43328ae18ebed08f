private bool _saved;
private async void Form1_FormClosing(object sender, FormClosingEventArgs e)
{
    if (_saved) return;
    e.Cancel = true;
    await _document.SaveAsync();
    _saved = true;
    Close();
}
