private void Compare_Click(object sender, EventArgs e)
{
    var north = ReadAsync("north").Result;
    var south = ReadAsync("south").Result;
    resultLabel.Text = north + south;
}
private async Task<string> ReadAsync(string gauge) => await httpClient.GetStringAsync(gauge);
