public class Shelf
{
    public List<string> Books;
    public Shelf() { Load(); }
    private async void Load() { Books = await library.ListAsync(); }
}
