using System.Runtime.CompilerServices;

var account = new Account();
try { account.Fail(); }
catch when (Report(Monitor.IsEntered(account))) { Report(Monitor.IsEntered(account)); }

static bool Report(bool isHeld)
{
    Console.WriteLine(isHeld);
    return true;
}

class Account
{
    [MethodImpl(MethodImplOptions.Synchronized)]
    public void Fail() => throw new InvalidOperationException();
}
