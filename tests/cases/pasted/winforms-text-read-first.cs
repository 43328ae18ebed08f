private async void Search_Click(object sender, EventArgs e)
{
    var term = searchTextBox.Text;
    var hits = await Task.Run(() => index.Find(term.Trim()));
    foreach (var hit in hits) resultsListBox.Items.Add(hit);
}
