// .Result on the UI thread waits for a method that needs the UI thread.
public void LoadButton_Click(object sender, EventArgs e)
{
    var result = LoadDataAsync().Result;
    label.Text = result;
}

public async Task<string> LoadDataAsync()
{
    return await repository.ReadAsync();
}
