using System.Windows;

public class LogViewModel : INotifyPropertyChanged
{
    public event PropertyChangedEventHandler PropertyChanged;
    public ObservableCollection<string> Lines { get; } = new();

    public async Task FollowAsync() => await Task.Run(() => Lines.Add("started"));
}
