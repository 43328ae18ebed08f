public async Task<Order> GetAsync(int id)
{
    if (id <= 0) throw new ArgumentOutOfRangeException(nameof(id));
    ArgumentNullException.ThrowIfNull(_repo);
    var order = await _repo.FindAsync(id) ?? throw new NotFoundException(id);
    switch (order.Status)
    {
        case Status.Open: return order;
        case Status.Closed: return await _archive.LoadAsync(id);
        default: throw new InvalidOperationException("unknown status");
    }
}
