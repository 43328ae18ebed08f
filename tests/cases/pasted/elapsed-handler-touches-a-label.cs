private async void Start_Click(object sender, EventArgs e)
{
    using var timer = new System.Threading.Timer(_ => clockLabel.Text = "tick", null, 100, 100);
    await Task.Delay(500);
}
