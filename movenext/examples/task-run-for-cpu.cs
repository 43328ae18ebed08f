// Marking a handler async does not move its computing off the UI thread.
// assume: RenderFrame=cpu:2000ms
private async void RenderButton_Click(object sender, EventArgs e)
{
    var scene = await scenes.LoadAsync("harbour");
    var frame = RenderFrame(scene);
    pictureBox.Image = frame;
}
