class Program {
    static async Task Throw(int ms, Exception e) { await Task.Delay(ms); throw e; }
    static async Task Main() {
        var all = Task.WhenAll(Throw(600, new KeyNotFoundException()), Throw(100, new NotSupportedException()), Task.FromCanceled(new CancellationToken(true)), Throw(350, new UnauthorizedAccessException()));
        try { await all; } catch (Exception e) { Console.WriteLine($"first: {e.GetType().FullName}"); }
        Console.WriteLine(all.Exception!.Message);
        try { all.Exception.Flatten().Handle(e => e is NotSupportedException); }
        catch (AggregateException rest) { Console.WriteLine(rest.InnerExceptions.Count + " " + rest.GetBaseException().GetType().Name); }
        Console.WriteLine($"{all.Status} {all.IsCanceled} {all.IsCompletedSuccessfully}");
        var ints = Task.WhenAll(Fail(400, "a"), Fail(50, "b"));
        try { await ints; } catch (Exception e) { Console.WriteLine(e.Message + " / " + ints.Exception!.Message); }
    }
    static async Task<int> Fail(int ms, string m) { await Task.Delay(ms); throw new Exception(m); }
}
