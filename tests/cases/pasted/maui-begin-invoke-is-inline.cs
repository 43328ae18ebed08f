private void OnSaveClicked(object sender, EventArgs e)
{
    MainThread.BeginInvokeOnMainThread(() => Console.Write("first "));
    Console.Write("second");
}
