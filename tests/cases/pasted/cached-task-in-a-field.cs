private Task<string> _loading;
public Task<string> GetAsync() => _loading ??= LoadAsync();
private async Task<string> LoadAsync() => await disk.ReadAsync();
