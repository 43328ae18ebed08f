@inject IProductService Products
<ul>@foreach (var p in products) { <li>@p.Name</li> }</ul>
@code {
    List<Product> products = new();
    protected override void OnInitialized() { Load(); }
    async void Load()
    {
        try { products = await Products.GetAllAsync(); }
        catch (Exception ex) { Console.WriteLine(ex); }
    }
}
