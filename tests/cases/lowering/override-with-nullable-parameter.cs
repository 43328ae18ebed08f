Source source = new Cached();
Console.WriteLine($"{await source.Maybe<int>(2)} {await source.Any("s")} {await source.Any(3)}");

#nullable enable
class Source
{
    public virtual async Task<T?> Maybe<T>(T? value) where T : struct { await Task.Yield(); return value; }
    public virtual async Task<T?> Any<T>(T? value) { await Task.Yield(); return value; }
}

class Cached : Source
{
    public override async Task<T?> Maybe<T>(T? value) => await base.Maybe(value);
    public override async Task<T?> Any<T>(T? value) where T : default => await base.Any(value);
}
