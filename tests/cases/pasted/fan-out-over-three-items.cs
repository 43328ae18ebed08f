await Task.WhenAll(new[] { 1, 2, 3 }.Select(page => httpClient.GetStringAsync($"p/{page}")));
