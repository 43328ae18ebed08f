public async Task<Order> GetAsync(int id, CancellationToken ct) => await _db.Orders.FindAsync(id);
