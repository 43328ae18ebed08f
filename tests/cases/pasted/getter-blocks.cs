public partial class TitleForm : Form
{
    public string Heading => LoadHeadingAsync().Result;

    private void TitleForm_Load(object sender, EventArgs e)
    {
        titleLabel.Text = Heading.ToUpper();
    }

    private async Task<string> LoadHeadingAsync()
    {
        await Task.Delay(50);
        return "Tide tables";
    }
}
