private void button1_Click(object sender, EventArgs e)
{
    var work = Task.Run(() => this.Invoke((MethodInvoker)delegate { label1.Text = "done"; }));
    work.Wait();
}
