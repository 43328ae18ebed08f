// WhenAll over a large collection sends every request at once.
var pages = Enumerable.Range(1, 101);
await Task.WhenAll(pages.Select(page => httpClient.GetStringAsync($"archive/{page}")));
