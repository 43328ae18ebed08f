class Account
{
    public SemaphoreSlim Lock = new SemaphoreSlim(1, 1);
    public decimal Balance;
}
static async Task Transfer(Account from, Account to, decimal amount)
{
    await from.Lock.WaitAsync();
    try
    {
        await Task.Delay(10);
        await to.Lock.WaitAsync();
        try { from.Balance -= amount; to.Balance += amount; }
        finally { to.Lock.Release(); }
    }
    finally { from.Lock.Release(); }
}
static async Task Main()
{
    var a = new Account(); var b = new Account();
    await Task.WhenAll(Transfer(a, b, 10), Transfer(b, a, 5));
}
