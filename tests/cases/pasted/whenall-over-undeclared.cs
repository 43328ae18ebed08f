var results = await Task.WhenAll(ids.Select(repo.GetAsync));
var more = await Task.WhenAll(from id in ids where id > 1 select repo.GetAsync(id));
Console.WriteLine(results.Length + more.Length);
