public void Ping()
{
    bool finished = service.PingAsync().Wait(50);
    if (!finished) throw new TimeoutException();
}
