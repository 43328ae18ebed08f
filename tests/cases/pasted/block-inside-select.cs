private void List_Click(object sender, EventArgs e)
{
    var names = new[] { 1, 2 }.Select(id => NameAsync(id).Result).ToList();
}
async Task<string> NameAsync(int id) { await Task.Delay(10); return "n" + id; }
