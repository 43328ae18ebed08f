public async Task<List<string>> NamesAsync()
{
    var tasks = new[] { 1, 2 }.Select(id => _api.GetNameAsync(id)).ToList();
    await Task.WhenAll(tasks);
    return tasks.Select(t => t.Result).ToList();
}
