public class Repository
{
    public List<Product> Products { get; private set; }
    public Repository() { Init(); }
    private async void Init()
    {
        Products = await _api.GetProductsAsync();
    }
}
static void Main()
{
    var repo = new Repository();
    Console.WriteLine(repo.Products.Count);
}
