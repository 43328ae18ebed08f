using static Steps;

var kept = new { N = 3, Inner = new { Text = "a" } };
await Task.Yield();
Console.WriteLine($"{kept.Equals(Other.Make())} {Other.Field.Equals(kept)} {Other.Generic(3).Equals(kept)}");
Console.WriteLine(Like(kept, Other.Make()).Inner.Text + await Later(Other.Query()));
static T Like<T>(T example, object value) => (T)value;

static class Other
{
    public static readonly object Field = new { N = 3, Inner = new { Text = "a" } };
    public static object Make()
    {
        var (N, Text) = (3, "a");
        return new
        {
            N,
            Inner = new { Text }, // a trailing comma
        };
    }
    public static object Generic<T>(T value) => new { N = (value), Inner = new { Text = "a" } };
    public static int Query() => (from N in new[] { 1, 2 } let Inner = N * 2 select N + Inner).Sum();
}

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
