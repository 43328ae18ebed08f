// Three independent calls, each started only when the one before has finished.
public async Task<string> GetTripAsync()
{
    var flight = await httpClient.GetStringAsync("flights/42");
    var hotel = await httpClient.GetStringAsync("hotels/7");
    var car = await httpClient.GetStringAsync("cars/3");
    return flight + hotel + car;
}
