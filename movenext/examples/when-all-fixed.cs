// Started together, the three calls take as long as one.
public async Task<string> GetTripAsync()
{
    var flight = httpClient.GetStringAsync("flights/42");
    var hotel = httpClient.GetStringAsync("hotels/7");
    var car = httpClient.GetStringAsync("cars/3");
    return string.Concat(await Task.WhenAll(flight, hotel, car));
}
