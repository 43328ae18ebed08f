public async Task Handle()
{
    var response = await _api.CallAsync();
    Console.WriteLine(response.Result);
    var dialog = _ui.Show();
    if (dialog.Result == DialogResult.OK) Console.WriteLine("ok");
}
