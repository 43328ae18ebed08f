var policy = Policy.Handle<HttpRequestException>().WaitAndRetryAsync(3, n => TimeSpan.FromSeconds(n));
await policy.ExecuteAsync(async () =>
{
    await Task.Delay(10);
    throw new HttpRequestException("down");
});
