<button @onclick="Search">Search</button>

@code {
    private async Task Search()
    {
        using var limit = new CancellationTokenSource(100);
        await Task.Delay(3000, limit.Token);
    }
}
