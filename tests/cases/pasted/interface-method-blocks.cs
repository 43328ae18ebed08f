public interface IPriceSource { decimal GetPrice(string sku); }
public class ApiPriceSource : IPriceSource
{
    private readonly HttpClient _http = new HttpClient();
    public decimal GetPrice(string sku)
    {
        var response = _http.GetAsync("/p/" + sku).Result;
        return decimal.Parse(response.Content.ReadAsStringAsync().Result);
    }
}
