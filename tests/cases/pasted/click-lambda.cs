public partial class Main : Form
{
    public Main()
    {
        goButton.Click += async (s, e) => { resultLabel.Text = await api.GetAsync(); };
    }
}
