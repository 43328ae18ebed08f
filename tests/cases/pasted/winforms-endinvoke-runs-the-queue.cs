private void refreshButton_Click(object sender, EventArgs e)
{
    var pending = BeginInvoke(new Action(() => Console.Write("first ")));
    EndInvoke(pending);
    Console.Write("second");
}
