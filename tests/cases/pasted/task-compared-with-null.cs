public async Task<bool> CheckAsync(string name)
{
    var existing = _repo.FindAsync(name);
    if (existing != null) return false;
    await _repo.AddAsync(name);
    return true;
}
