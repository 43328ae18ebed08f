var tries = 0;
await Policy.Handle<IOException>().Retry(3).Execute(async () =>
{
    await Task.Delay(10);
    if (++tries < 3) throw new IOException("busy");
});
