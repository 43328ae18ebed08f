private async void Refresh_Click(object sender, EventArgs e)
{
    var stock = warehouse.GetStockAsync();
    var price = catalog.GetPriceAsync();
    await Task.WhenAll(stock, price);
    summaryLabel.Text = $"{stock.Result} at {price.Result}";
}
