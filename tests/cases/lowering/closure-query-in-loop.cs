// Each turn's deferred query keeps that turn's variable, also when the await in the loop never suspends.
var queries = new List<IEnumerable<int>>();
for (int i = 1; i < 3; i++)
{
    int factor = i;
    await Task.CompletedTask;
    var query = new[] { new { N = 10 } }.Select(row => row.N * factor);
    queries.Add(query);
}
Console.WriteLine(string.Join(",", queries.SelectMany(query => query)));
