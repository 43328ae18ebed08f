public class Vm : ObservableObject {
  [ObservableProperty] private string title;
  public ObservableCollection<Item> Items { get; } = new();
  [RelayCommand] private async Task Load() { IsBusy = true; foreach (var i in await _svc.All()) Items.Add(i); IsBusy = false; await Shell.Current.GoToAsync(".."); }
}
