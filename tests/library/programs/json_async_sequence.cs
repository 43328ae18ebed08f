using System.Text.Json;
var stream = new MemoryStream("""[{"Id":1},{"Id":2},{"Id":3}]"""u8.ToArray());
await foreach (var item in JsonSerializer.DeserializeAsyncEnumerable<Item>(stream)) Console.WriteLine(item);
record struct Item(int Id);
