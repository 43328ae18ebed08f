public async Task PageAsync(int size, string name, Guid id, DateTime from, DateTime to)
{
    ArgumentOutOfRangeException.ThrowIfLessThan(size, 10);
    ArgumentException.ThrowIfNullOrWhiteSpace(name);
    if (id == Guid.Empty) throw new ArgumentException();
    if (from >= to) throw new ArgumentException();
    await _api.GetAsync(size);
}
