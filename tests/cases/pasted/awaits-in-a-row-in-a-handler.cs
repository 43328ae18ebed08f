private async void Show_Click(object sender, EventArgs e)
{
    var rain = await weather.GetRainAsync();
    var tide = await harbour.GetTideAsync();
    outlookLabel.Text = rain + " " + tide;
}
