public async Task<decimal> ConvertAsync(string currency, decimal amount)
{
    var url = currency switch
    {
        "USD" => "/usd",
        "EUR" => "/eur",
        _ => throw new NotSupportedException(currency)
    };
    return amount * await _http.GetFromJsonAsync<decimal>(url);
}
