public partial class MainWindow : Window
{
    private readonly string _motto = ReadMottoAsync().Result;
    public MainWindow() { InitializeComponent(); }
    static async Task<string> ReadMottoAsync() { await Task.Delay(10); return "onward"; }
}
