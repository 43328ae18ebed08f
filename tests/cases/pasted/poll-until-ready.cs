public async Task WaitReadyAsync()
{
    for (var i = 0; i < 30; i++)
    {
        string state = await _http.GetStringAsync("state");
        if (state == "ready") return;
        await Task.Delay(1000);
    }
    throw new TimeoutException();
}
