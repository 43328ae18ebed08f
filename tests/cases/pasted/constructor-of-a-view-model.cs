// host: ui
public class BasketViewModel
{
    public List<Item> Items { get; }
    public BasketViewModel(IBasketService service)
    {
        Items = service.GetItemsAsync().Result;
    }
}
