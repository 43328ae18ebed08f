public async Task<int> CheckOutAsync(Basket basket)
{
    var payment = await _payments.ChargeAsync(basket);
    var shipment = await _shipping.CreateAsync(basket);
    return payment.Id + shipment.Id;
}
