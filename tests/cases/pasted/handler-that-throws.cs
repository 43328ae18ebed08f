private async void Save_Click(object sender, EventArgs e)
{
    await Task.Delay(10);
    throw new IOException("Read-only folder");
}
