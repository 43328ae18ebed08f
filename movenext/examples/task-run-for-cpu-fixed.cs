// Task.Run moves the computing to the pool, and the UI stays responsive.
// assume: RenderFrame=cpu:2000ms
private async void RenderButton_Click(object sender, EventArgs e)
{
    var scene = await scenes.LoadAsync("harbour");
    var frame = await Task.Run(() => RenderFrame(scene));
    pictureBox.Image = frame;
}
