public async Task<string> GetAsync()
{
    var rain = await _weather.GetRainAsync();
    _logger.LogInformation("got rain");
    var tide = await _harbour.GetTideAsync();
    return rain + tide;
}
