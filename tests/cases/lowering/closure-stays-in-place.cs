// Lambdas over anonymous types cannot be methods, yet they still share variables with a machine.
class Program
{
    int scale = 10;

    async Task Run(int limit)
    {
        var rows = new[] { 1, 2, 3 }.Select(n => new { Number = n, Square = n * n });
        var small = rows.Where(row => row.Square <= limit).Select(row => row.Number * scale);
        await Task.Yield();
        Console.WriteLine(string.Join(",", small));
        limit = 9;
        await Task.Yield();
        Console.WriteLine(string.Join(",", small));
        Console.WriteLine(new[] { 4, 5 }.Select(n => new { n }).Count(row => row.n < limit));
        Console.WriteLine(string.Join(",", from n in new[] { 1, 2 } let twice = n * 2 where twice < limit select twice + scale));
    }

    static Task Main() => new Program().Run(4);
}
