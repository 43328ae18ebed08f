private void Go_Click(object sender, EventArgs e)
{
    Task.Run(() => _context.Post(_ => label1.Text = "x", null));
}
