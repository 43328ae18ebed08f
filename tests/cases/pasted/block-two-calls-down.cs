private void Print_Click(object sender, EventArgs e)
{
    var length = Describe(7).Length;
    statusLabel.Text = length.ToString();
}
private string Describe(int id) { return "Order " + Find(id); }
private string Find(int id)
{
    return FindAsync(id).GetAwaiter().GetResult();
}
private async Task<string> FindAsync(int id) => await orders.GetAsync(id);
