public partial class Orders : Page
{
    protected async void Page_Load(object sender, EventArgs e)
    {
        await Task.Delay(100);
        Console.Write("loaded");
    }
}
