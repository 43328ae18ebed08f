public class OrdersViewModel : ViewModelBase
{
    public ICommand Refresh { get; }
    public OrdersViewModel() { Refresh = new RelayCommand(async () => await RefreshAsync()); }
    private async Task RefreshAsync() { IsBusy = true; await Task.Delay(50); throw new TimeoutException(); }
}
