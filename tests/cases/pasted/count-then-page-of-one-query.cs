public static async Task<Paged<T>> CreateAsync<T>(IQueryable<T> source, int index, int size)
{
    var count = await source.CountAsync();
    var items = await source.Skip((index - 1) * size).Take(size).ToListAsync();
    return new Paged<T>(items, count);
}
