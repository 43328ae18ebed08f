public partial class MainForm : Form
{
    public MainForm() { InitializeComponent(); }
    private void startButton_Click(object sender, EventArgs e) => Task.Run(() => Log("working"));
    private void Log(string text)
    {
        if (logBox.InvokeRequired) { logBox.Invoke(new Action<string>(Log), text); return; }
        logBox.AppendText(text);
    }
}
