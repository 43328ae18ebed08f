public partial class StatusForm : Form
{
    public StatusForm() => InitializeComponent();

    private async void StatusForm_Load(object sender, EventArgs e) =>
        await Task.Run(() => Invoke(new Action(() => statusLabel.Text = "ready")));
}
