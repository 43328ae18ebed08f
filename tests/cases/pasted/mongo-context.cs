private readonly CatalogContext _context;
public async Task LoadAsync()
{
    var a = _context.Products.Find(p => true).ToListAsync();
    var b = _context.Brands.Find(Builders<Brand>.Filter.Empty).ToListAsync();
    await Task.WhenAll(a, b);
}
