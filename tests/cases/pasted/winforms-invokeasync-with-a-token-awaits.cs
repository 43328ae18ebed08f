public partial class ReportForm : Form
{
    private string report;

    private async void runButton_Click(object sender, EventArgs e)
    {
        await InvokeAsync(async token =>
        {
            await Task.Delay(200, token);
            report = "ready";
        });
        Console.Write(report.Length);
    }
}
