public record Money
{
    public Money(decimal amount, string currency)
    {
        if (currency.Length != 3) throw new ArgumentException("ISO code expected");
        Amount = amount;
    }
    public decimal Amount { get; }
}
public class Pricing
{
    public async Task<Money> QuoteAsync(string sku)
    {
        var row = await _prices.FindAsync(sku);
        return new Money(row.Amount, row.Currency);
    }
}
