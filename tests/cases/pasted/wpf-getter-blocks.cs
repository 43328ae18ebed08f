using System.Windows;
public class WeatherViewModel : INotifyPropertyChanged
{
    public event PropertyChangedEventHandler PropertyChanged;
    public string Forecast => LoadAsync().Result;
    private async Task<string> LoadAsync()
    {
        using (var client = new HttpClient()) return await client.GetStringAsync("forecast");
    }
}
