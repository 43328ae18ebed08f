using System.Windows;

public class StatusViewModel : INotifyPropertyChanged
{
    private string status;
    public event PropertyChangedEventHandler PropertyChanged;

    public string Status
    {
        get => status;
        set { status = value; PropertyChanged?.Invoke(this, new PropertyChangedEventArgs(nameof(Status))); }
    }

    public async Task LoadAsync() => await Task.Run(() => Status = "loaded");
}
