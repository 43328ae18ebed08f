private async Task RefreshAsync()
{
    await Application.Current.Dispatcher.InvokeAsync(async () => { Items = await _service.LoadAsync(); });
    IsBusy = false;
}
