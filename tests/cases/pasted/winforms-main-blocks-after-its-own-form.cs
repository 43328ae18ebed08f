static class Program
{
    static void Main()
    {
        var form = new MainForm();
        SignInAsync().Wait();
        Application.Run(form);
    }

    static async Task SignInAsync() => await Task.Delay(100);
}

public partial class MainForm : Form
{
    public MainForm() { InitializeComponent(); }
}
