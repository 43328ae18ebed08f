public class MapPage : ContentPage
{
    protected override async void OnAppearing() => await Task.Run(() => { positionLabel.Text = "here"; });
}
