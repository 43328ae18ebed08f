public Form1()
{
    InitializeComponent();
    var tcs = new TaskCompletionSource<bool>();
    Init(tcs);
    tcs.Task.Wait();
}
async void Init(TaskCompletionSource<bool> tcs)
{
    await Task.Delay(100);
    tcs.SetResult(true);
}
