void T(string n, Func<object> a)
{
    try
    {
        Console.WriteLine(n + " " + a());
    }
    catch (Exception e)
    {
        Console.WriteLine(n + " " + e.GetType().Name + e.Message);
    }
}
foreach (int c in new[] { 0, 9 })
{
    var s = new SemaphoreSlim(c);
    var k = new CancellationTokenSource(300).Token;
    T("int", () => s.Wait(-3));
    T("int token", () => s.Wait(-3, k));
    T("span", () => s.Wait(TimeSpan.FromSeconds(-3)));
    T("span token", () => s.Wait(TimeSpan.FromSeconds(-3), k));
    T("async int", () => s.WaitAsync(-3).Status);
    T("async int token", () => s.WaitAsync(-3, k).Status);
    T("async span", () => s.WaitAsync(TimeSpan.FromSeconds(-3)).Status);
    T("async span token", () => s.WaitAsync(TimeSpan.FromSeconds(-3), k).Status);
    Console.WriteLine(s.CurrentCount);
}
