public class PickerPage : ContentPage
{
    private readonly TaskCompletionSource<string> _done = new TaskCompletionSource<string>();
    public async Task<string> PickAsync(INavigation nav)
    {
        await nav.PushModalAsync(this);
        return await _done.Task;
    }
    private async void Ok_Clicked(object sender, EventArgs e)
    {
        await Navigation.PopModalAsync();
        _done.TrySetResult(entry.Text);
    }
}
