public async Task OpenAsync(BrowserContext browser, ParsingContext parsing)
{
    await Task.WhenAll(parsing.LoadAsync("a"), parsing.LoadAsync("b"), browser.FindAsync("x"), browser.FindAsync("y"));
}
