public partial class SearchForm : Form
{
    private async void searchButton_Click(object sender, EventArgs e)
    {
        var length = await Task.Run(() => queryTextBox.Text.Length + (exactCheckBox.Checked ? 1 : 0));
    }
}
