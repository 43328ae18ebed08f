public partial class StatusForm : Form
{
    public StatusForm()
    {
        InitializeComponent();
        Task.Run(() => BeginInvoke(new Action(() => statusLabel.Text = "ready"))).Wait();
    }
}
