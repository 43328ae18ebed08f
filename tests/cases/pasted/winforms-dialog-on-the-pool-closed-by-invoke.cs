private async void importButton_Click(object sender, EventArgs e)
{
    var wait = new WaitForm();
    var showing = Task.Run(() => wait.ShowDialog());
    await Task.Delay(500);
    wait.Invoke(new Action(() => wait.Close()));
    await showing;
}
