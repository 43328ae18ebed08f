using System.Text.Json;
async Task<Result<T>> Parse<T>(string json)
{
    await Task.Yield();
    try { return new(JsonSerializer.Deserialize<T>(json), null); }
    catch (JsonException e) { return new(default, e.Path); }
}
Console.WriteLine(await Parse<int[]>("[1, \"x\"]"));
Console.WriteLine(JsonSerializer.Serialize(await Parse<Dictionary<int, List<bool>>>("{\"1\":[true]}")));
Console.WriteLine(await Parse<Guid?>("null"));
record Result<T>(T? Value, string? Error);
