// Awaiting instead leaves the UI thread free to run the rest of LoadDataAsync.
public async void LoadButton_Click(object sender, EventArgs e)
{
    var result = await LoadDataAsync();
    label.Text = result;
}

public async Task<string> LoadDataAsync()
{
    return await repository.ReadAsync();
}
