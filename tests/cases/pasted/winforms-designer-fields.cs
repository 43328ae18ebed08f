public class Form1 : Form
{
    private Label status;
    private async void Form1_Load(object sender, EventArgs e)
    {
        await Task.Delay(10).ConfigureAwait(false);
        status.Text = "ready";
    }
}
