async void OnScanClicked(object sender, EventArgs e)
{
    var code = await scanner.ScanAsync().ConfigureAwait(false);
    MainThread.BeginInvokeOnMainThread(() => resultLabel.Text = code.Text);
    await MainThread.InvokeOnMainThreadAsync(async () => await DisplayAlert("Scan", "Done", "OK"));
}
