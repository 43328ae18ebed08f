public partial class SearchForm : Form
{
    private async void searchButton_Click(object sender, EventArgs e) => await Task.Run(() => statusLabel.Text = "busy");
}
