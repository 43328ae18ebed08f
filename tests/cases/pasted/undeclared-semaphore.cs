public async Task<Token> GetTokenAsync()
{
    await _lock.WaitAsync();
    try { return await RefreshAsync(); } finally { _lock.Release(); }
}
private async Task<Token> RefreshAsync()
{
    await _lock.WaitAsync();
    try { return await _auth.RequestAsync(); } finally { _lock.Release(); }
}
