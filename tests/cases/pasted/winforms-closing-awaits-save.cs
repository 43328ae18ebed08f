private async void Form1_FormClosing(object sender, FormClosingEventArgs e)
{
    await _document.SaveAsync();
}
