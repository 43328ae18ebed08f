void Button_Click(object sender, EventArgs e)
{
    var page = LoadAsync(...).Result;
}

async Task<string> LoadAsync(string url, int tries) => await client.GetStringAsync(url);
