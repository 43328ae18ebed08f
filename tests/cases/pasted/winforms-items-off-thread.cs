private void Scan_Click(object sender, EventArgs e)
{
    new Thread(() => { foreach (var f in Directory.GetFiles(folder)) listBox1.Items.Add(f); }).Start();
}
