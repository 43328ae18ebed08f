public partial class NotesPage : ContentPage
{
    protected override async void OnAppearing()
    {
        base.OnAppearing();
        var status = await Permissions.RequestAsync<Permissions.LocationWhenInUse>();
        var notes = await App.Database.GetNotesAsync();
        collectionView.ItemsSource = notes;
    }
}
