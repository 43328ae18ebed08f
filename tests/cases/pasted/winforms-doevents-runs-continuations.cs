private void loadButton_Click(object sender, EventArgs e)
{
    var loading = LoadAsync();
    while (!loading.IsCompleted)
        Application.DoEvents();
    Console.Write(loading.Result);
}

private async Task<int> LoadAsync()
{
    await Task.Delay(50);
    return 7;
}
