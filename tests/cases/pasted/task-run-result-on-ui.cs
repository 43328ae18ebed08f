private void Weigh_Click(object sender, EventArgs e)
{
    weightLabel.Text = Task.Run(() => WeighAsync()).Result;
}
private async Task<string> WeighAsync()
{
    await Task.Delay(1500);
    return "4 kg";
}
