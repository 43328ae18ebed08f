// Appended to each program that says `using static Show;`, here and when it is recorded.
static class Show
{
    public static string Where =>
        Thread.CurrentThread.IsThreadPoolThread ? "pool" : SynchronizationContext.Current != null ? "ui" : "other";

    public static void Print(object value) => Console.WriteLine(value);

    public static string Describe(Exception error) => error is AggregateException several
        ? "Agg[" + string.Join(",", several.InnerExceptions.Select(Describe)) + "]"
        : error.GetType().Name + ":" + error.Message;

    public static void Attempt(string name, Action action)
    {
        try { action(); Print(name + " ok"); }
        catch (Exception error) { Print(name + " " + Describe(error)); }
    }

    public static async Task AttemptAsync(string name, Func<Task> action)
    {
        try { await action(); Print(name + " ok"); }
        catch (Exception error) { Print(name + " " + Describe(error)); }
    }
}
