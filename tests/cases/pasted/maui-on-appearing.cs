public partial class NotesPage : ContentPage
{
    protected override void OnAppearing()
    {
        base.OnAppearing();
        notesView.ItemsSource = App.Database.GetNotesAsync().Result;
    }
}
