public class Api
{
    public static readonly string Token = FetchTokenAsync().Result;
    static async Task<string> FetchTokenAsync()
    {
        using var http = new HttpClient();
        return await http.GetStringAsync("https://example.com/token");
    }
}
public partial class Form1 : Form
{
    private void button1_Click(object sender, EventArgs e) { label1.Text = Api.Token; }
}
