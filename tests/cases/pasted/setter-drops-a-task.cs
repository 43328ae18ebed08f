public class MainViewModel : INotifyPropertyChanged
{
    private Customer _selected;
    public Customer Selected
    {
        get => _selected;
        set { _selected = value; OnPropertyChanged(); LoadOrdersAsync(value.Id); }
    }
    private async Task LoadOrdersAsync(int id) { Orders = await _api.GetOrdersAsync(id); }
}
