public class Vm : INotifyPropertyChanged
{
    public string Title => LoadAsync().Result;
    async Task<string> LoadAsync() { await Task.Delay(10); return "t"; }
    public void Refresh() { OnPropertyChanged(nameof(Title)); }
}
