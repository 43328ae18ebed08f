var tasks = urls.Where(u => u.IsAbsolute).Select(async url => (await client.GetStringAsync(url)).Length).ToList();
while (tasks.Count > 0)
{
    var finished = await Task.WhenAny(tasks);
    tasks.Remove(finished);
    total += await finished;
}
