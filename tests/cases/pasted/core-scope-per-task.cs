public async Task<IActionResult> Recount(int[] ids)
{
    await Task.WhenAll(ids.Select(async id =>
    {
        using var scope = _scopeFactory.CreateScope();
        var db = scope.ServiceProvider.GetRequiredService<StockDbContext>();
        var item = await db.Items.FindAsync(id);
        item.Count++;
        await db.SaveChangesAsync();
    }));
    return NoContent();
}
