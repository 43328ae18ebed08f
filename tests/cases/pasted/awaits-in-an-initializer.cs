public async Task<Overview> GetAsync()
{
    return new Overview
    {
        Rain = await _weather.GetRainAsync(),
        Tide = await _harbour.GetTideAsync(),
    };
}
