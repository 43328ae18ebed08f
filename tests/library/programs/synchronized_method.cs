var acct = new Account(1000m);
await Task.WhenAll(Enumerable.Range(0, 20).Select(i => Task.Run(() => acct.Add(i % 2 == 0 ? 10.5m : -3.25m))));
Console.WriteLine($"{acct.Balance:C} {acct.Balance:N2} {acct.Balance}");
try
{
    acct.Add(0);
}
catch (ArgumentException e)
{
    Console.WriteLine(e.Message);
}
class Account(decimal b)
{
    public decimal Balance { get; private set; } = b;
    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.Synchronized)]
    public void Add(decimal d)
    {
        ArgumentOutOfRangeException.ThrowIfZero(d);
        var x = Balance;
        Thread.Sleep(1);
        Balance = x + d;
    }
}
