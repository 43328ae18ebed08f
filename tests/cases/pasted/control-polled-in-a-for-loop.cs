private async void Run_Click(object sender, RoutedEventArgs e)
{
    await Task.Run(() =>
    {
        for (int i = 0; i < 3; i++)
        {
            Thread.Sleep(100);
            if (chkStop.Checked) break;
            var msg = txtName.Text + i;
            lblOut.Text = msg;
        }
    });
}
