public class MainViewModel : ObservableObject
{
    public ICommand LoadCommand { get; }
    public ObservableCollection<Item> Items { get; } = new();
    public MainViewModel(IItemService service)
    {
        _service = service;
        LoadCommand = new AsyncRelayCommand(LoadAsync);
    }
    private async Task LoadAsync()
    {
        IsBusy = true;
        foreach (var item in await _service.GetItemsAsync()) Items.Add(item);
        IsBusy = false;
    }
}
