// Parallel.ForEachAsync keeps a fixed number of requests in flight.
var pages = Enumerable.Range(1, 101);
var options = new ParallelOptions { MaxDegreeOfParallelism = 8 };
await Parallel.ForEachAsync(pages, options, async (page, token) =>
{
    await httpClient.GetStringAsync($"archive/{page}", token);
});
